// Where the game is wired to the rig.
export { BUILT_IN_PROFILES, loadProfile } from '../profile/load.ts';
