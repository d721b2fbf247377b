// What a kind of lab needs to add its fields to a profile.
export { oneOf, pin } from '../parts/fields.ts';
export { type Catalogue, type LabKind, parseProfile, readProfile } from '../profile/load.ts';
export { inUs, type InUs, type Profile, toleranceUs } from '../profile/profile.ts';
export { signalMistakes } from '../profile/rules.ts';
export { duration, type LabFields, labSchema, PROFILE_FORMAT } from '../profile/schema.ts';
export { type Signal, toSignal } from '../profile/signal.ts';
