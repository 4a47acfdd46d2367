import { ActionsSecret } from "./actions-secret.ts";
import { BranchProtection } from "./branch-protection.ts";
import { Hook } from "./hook.ts";
import { Label } from "./label.ts";
import { Organization } from "./organization.ts";
import { gitea } from "./package.ts";
import { Repository } from "./repository.ts";
import { Team } from "./team.ts";

export default gitea.provider([
  Organization,
  Repository,
  Team,
  Label,
  Hook,
  BranchProtection,
  ActionsSecret,
]);
