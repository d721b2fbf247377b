import { packagePath } from '../../common/package.ts';
import { type Catalogue, type LabKind, readProfile } from '../../profile/load.ts';
import { type GameProfile, toGameProfile } from './profile.ts';
import { mistakesIn } from './rules.ts';
import { type GameFields, gameSchema } from './schema.ts';

const GAME: LabKind<GameFields, GameProfile> = {
  schema: gameSchema,
  extend: toGameProfile,
  mistakesIn,
};

export const BUILT_IN_PROFILES = ['five-pair', 'simon'];

/** A profile with any of these is a game's. */
const GAME_FIELDS = ['colours', 'lines', 'timing'];

export const GAMES: Catalogue = {
  builtIn: Object.fromEntries(
    BUILT_IN_PROFILES.map((name) => [
      name,
      packagePath('rig', 'game', 'profile', 'games', `${name}.yaml`),
    ]),
  ),
  kindOf: (document) => (GAME_FIELDS.some((field) => field in document) ? GAME : undefined),
};

export const builtInGames = (): GameProfile[] =>
  BUILT_IN_PROFILES.map((name) => readProfile(name, GAMES) as GameProfile);
