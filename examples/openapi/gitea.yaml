name: gitea
version: 0.1.0
include: [] # Only the resources below.
functions: false
resources:
  Organization:
    create: POST /orgs
    keepUnset: true # Its PATCH wipes what it is not sent.
  Repository:
    create: POST /orgs/{org}/repos
    read: GET /repos/{owner}/{repo}
    parameters: { owner: org, repo: name }
  Team:
    create: POST /orgs/{org}/teams
  Label:
    create: POST /repos/{owner}/{repo}/labels
    fields:
      color: { compare: { ignoreCase: true, ignorePrefix: "#" } }
  Milestone:
    create: POST /repos/{owner}/{repo}/milestones
  Issue:
    create: POST /repos/{owner}/{repo}/issues
  Hook:
    create: POST /repos/{owner}/{repo}/hooks
    fields:
      events: { unordered: true }
  BranchProtection:
    create: POST /repos/{owner}/{repo}/branch_protections
  Variable:
    create: POST /repos/{owner}/{repo}/actions/variables/{variablename}
    fields:
      variablename: { name: name, compare: { ignoreCase: true } }
  Secret:
    create: PUT /repos/{owner}/{repo}/actions/secrets/{secretname}
    fields:
      secretname: { name: name, compare: { ignoreCase: true } }
  User:
    create: POST /admin/users
    read: GET /users/{username}
    fields:
      login_name: { required: true } # No update succeeds without it.
  Application:
    create: POST /user/applications/oauth2
