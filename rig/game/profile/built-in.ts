import { packagePath } from '../../common/package.ts';
import { type Catalogue, type LabKind, readProfile } from '../../lab/profiles.ts';
import { type GameProfile, toGameProfile } from './profile.ts';
import { mistakesIn } from './rules.ts';
import { type GameFields, gameSchema } from './schema.ts';

const GAME: LabKind<GameFields, GameProfile> = {
  schema: gameSchema,
  extend: toGameProfile,
  mistakesIn,
};

export const BUILT_IN_PROFILES = ['five-pair', 'simon', 'simon-uno'];

/** A profile with any of these is a game's. */
const GAME_FIELDS = ['colours', 'lines', 'timing'];

/** It holds what each mistake costs, and nothing else. */
export const BASE_PROFILE = 'memory-game';

const filesOf = (names: string[]): Record<string, string> =>
  Object.fromEntries(
    names.map((name) => [name, packagePath('rig', 'game', 'profile', 'games', `${name}.yaml`)]),
  );

export const GAMES: Catalogue = {
  builtIn: filesOf(BUILT_IN_PROFILES),
  bases: filesOf([BASE_PROFILE]),
  kindOf: (document) => (GAME_FIELDS.some((field) => field in document) ? GAME : undefined),
};

export const builtInGames = (): GameProfile[] =>
  BUILT_IN_PROFILES.map((name) => readProfile(name, GAMES) as GameProfile);
