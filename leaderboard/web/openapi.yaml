openapi: 3.0.3
info:
  title: heldout
  version: "1"
  description: >-
    The participant's side of a heldout server. Every error has the shape Error. A number that is
    undefined or withheld is null. Times are RFC 3339.
servers: [{url: /api/v1}]
security: [{token: []}]

paths:
  /openapi.yaml:
    get:
      summary: This description
      security: []
      responses:
        "200": {description: The description, content: {application/yaml: {}}}
        default: {$ref: "#/components/responses/Error"}
  /users:
    post:
      summary: Sign up, and get a token. The account waits for approval unless registration is open.
      security: []
      requestBody: {$ref: "#/components/requestBodies/Login"}
      responses:
        "201": {$ref: "#/components/responses/Token"}
        default: {$ref: "#/components/responses/Error"}
  /login:
    post:
      summary: Get a new token for a name and its password
      security: []
      requestBody: {$ref: "#/components/requestBodies/Login"}
      responses:
        "201": {$ref: "#/components/responses/Token"}
        default: {$ref: "#/components/responses/Error"}
  /me:
    get:
      summary: The caller's account
      responses:
        "200": {description: The account, content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}}
        default: {$ref: "#/components/responses/Error"}
  /tokens:
    get:
      summary: The caller's tokens, without their secrets
      responses:
        "200":
          description: The tokens
          content:
            application/json:
              schema:
                type: object
                required: [tokens]
                properties: {tokens: {type: array, items: {$ref: "#/components/schemas/Token"}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Make a token
      requestBody: {$ref: "#/components/requestBodies/Name"}
      responses:
        "201": {$ref: "#/components/responses/Token"}
        default: {$ref: "#/components/responses/Error"}
  /tokens/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    delete:
      summary: Revoke a token, and end the sessions that were made with it
      responses:
        "204": {description: Revoked}
        default: {$ref: "#/components/responses/Error"}
  /events/{event}:
    parameters:
      - {name: event, in: path, required: true, schema: {type: string}}
      - {$ref: "#/components/parameters/split"}
    get:
      summary: The joint results of an event; the private ones by default once all are revealed
      security: []
      responses:
        "200": {description: The results, content: {application/json: {schema: {$ref: "#/components/schemas/Joint"}}}}
        default: {$ref: "#/components/responses/Error"}
  /competitions:
    get:
      summary: Every competition
      security: []
      responses:
        "200":
          description: The competitions
          content:
            application/json:
              schema:
                type: object
                required: [competitions]
                properties: {competitions: {type: array, items: {$ref: "#/components/schemas/Competition"}}}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}:
    parameters: [{$ref: "#/components/parameters/slug"}]
    get:
      summary: A competition's task, rules and dates
      security: []
      responses:
        "200": {description: The competition, content: {application/json: {schema: {$ref: "#/components/schemas/Competition"}}}}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/leaderboard:
    parameters:
      - {$ref: "#/components/parameters/slug"}
      - {$ref: "#/components/parameters/split"}
      - {$ref: "#/components/parameters/page"}
      - {name: phase, in: query, description: By default the one that opened last, schema: {$ref: "#/components/schemas/PhaseName"}}
      - {name: track, in: query, description: By default the mean over all tracks, schema: {type: string}}
    get:
      summary: A board, the public one by default. Until the reveal the private one is 403 for all but organisers.
      security: []
      responses:
        "200": {description: The board, content: {application/json: {schema: {$ref: "#/components/schemas/Board"}}}}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/labels:
    parameters:
      - {$ref: "#/components/parameters/slug"}
      - {name: phase, in: query, description: By default the one that opened last, schema: {$ref: "#/components/schemas/PhaseName"}}
      - {name: before, in: query, description: Gives the labels that this correction replaced, schema: {type: integer, minimum: 1}}
    get:
      summary: The solution file in use, as CSV with every correction so far. It is 403 for all but organisers.
      responses:
        "200": {description: The file, content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/data:
    parameters: [{$ref: "#/components/parameters/slug"}]
    get:
      summary: participant/ as a zip, without the test inputs until their phase opens
      responses:
        "200": {description: The files, content: {application/zip: {}}}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/submissions:
    parameters: [{$ref: "#/components/parameters/slug"}]
    get:
      summary: The team's submissions, the latest first
      parameters: [{$ref: "#/components/parameters/page"}]
      responses:
        "200": {$ref: "#/components/responses/History"}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Submit predictions, or a zip of code. A caller without a team enters as a team of one.
      description: A competition with a queue answers 202. Ask for the submission until its state is scored or failed.
      parameters:
        - {name: Idempotency-Key, in: header, description: Uploads of one file with one key count once, schema: {type: string}}
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: string, format: binary}
                message: {type: string, maxLength: 1000}
                method: {type: string, maxLength: 60}
                paper: {$ref: "#/components/schemas/Link"}
                code: {$ref: "#/components/schemas/Link"}
                column: {type: string, description: "The column of predictions, by its name or by its number from 1"}
      responses:
        "201": {$ref: "#/components/responses/Submission"}
        "202": {$ref: "#/components/responses/Submission"}
        "422": {$ref: "#/components/responses/Error"}
        "429": {$ref: "#/components/responses/Error"}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/submissions/{id}:
    parameters: [{$ref: "#/components/parameters/slug"}, {$ref: "#/components/parameters/id"}]
    get:
      summary: One of the team's submissions. Another team's is 404.
      responses:
        "200": {$ref: "#/components/responses/Submission"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Withdraw a submission from the boards. It gives no quota back.
      responses:
        "200": {$ref: "#/components/responses/Submission"}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/submissions/{id}/file:
    parameters: [{$ref: "#/components/parameters/slug"}, {$ref: "#/components/parameters/id"}]
    get:
      summary: The file as it was sent
      responses:
        "200": {description: The file, content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/submissions/{id}/cancel:
    parameters: [{$ref: "#/components/parameters/slug"}, {$ref: "#/components/parameters/id"}]
    post:
      summary: Stop a submission that is queued or running. Its quota comes back, unless it has reached the hidden rows.
      responses:
        "200": {$ref: "#/components/responses/Submission"}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/queue:
    parameters: [{$ref: "#/components/parameters/slug"}]
    get:
      summary: The uploads that are under way, the latest failures and the workers. It is 403 for all but organisers.
      responses:
        "200": {description: The queue, content: {application/json: {schema: {$ref: "#/components/schemas/Queue"}}}}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/queue/{id}/rerun:
    parameters: [{$ref: "#/components/parameters/slug"}, {$ref: "#/components/parameters/id"}]
    post:
      summary: Queue a failed upload again. It is 403 for all but organisers.
      responses:
        "200": {description: The queue, content: {application/json: {schema: {$ref: "#/components/schemas/Queue"}}}}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/submissions/{id}/method:
    parameters: [{$ref: "#/components/parameters/slug"}, {$ref: "#/components/parameters/id"}]
    put:
      summary: Replace a submission's method and links, at any time. What is left out is cleared.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Method"}}}}
      responses:
        "200": {$ref: "#/components/responses/Submission"}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/rules:
    parameters: [{$ref: "#/components/parameters/slug"}]
    get:
      summary: The organisers' own rules, and whether the caller has accepted them
      responses:
        "200": {$ref: "#/components/responses/Consent"}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Accept the rules. Until then downloads and uploads are 403. A version that is out of date is 409.
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [version], properties: {version: {type: string}}}}}
      responses:
        "200": {$ref: "#/components/responses/Consent"}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/picks:
    parameters: [{$ref: "#/components/parameters/slug"}]
    put:
      summary: Replace the team's final picks, in the tracks of the ids and in any that are named or, with neither, in all
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ids]
              properties: {ids: {$ref: "#/components/schemas/Texts"}, tracks: {$ref: "#/components/schemas/Texts"}}
      responses:
        "200": {$ref: "#/components/responses/History"}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/team:
    parameters: [{$ref: "#/components/parameters/slug"}]
    get:
      summary: The caller's team and invitations in the competition's event
      responses:
        "200": {$ref: "#/components/responses/Membership"}
        default: {$ref: "#/components/responses/Error"}
  /competitions/{slug}/team/{action}:
    parameters:
      - {$ref: "#/components/parameters/slug"}
      - {name: action, in: path, required: true, schema: {type: string, enum: [create, rename, invite, uninvite, join, decline, leave]}}
    post:
      summary: Change the caller's team. The name is a user's for invite and uninvite, and otherwise a team's; leave needs none.
      requestBody: {$ref: "#/components/requestBodies/Name"}
      responses:
        "200": {$ref: "#/components/responses/Membership"}
        default: {$ref: "#/components/responses/Error"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    slug: {name: slug, in: path, required: true, schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: string}}
    split: {name: split, in: query, schema: {$ref: "#/components/schemas/Split"}}
    page: {name: page, in: query, description: "One page of 50; without it, all", schema: {type: integer, minimum: 1}}
  requestBodies:
    Name:
      content: {application/json: {schema: {type: object, properties: {name: {type: string, maxLength: 60}}}}}
    Login:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [name, password]
            properties:
              name: {type: string}
              password: {type: string}
              token_name: {type: string}
              email: {type: string, description: "Kept at sign-up if the site asks for it, and may be required"}
              affiliation: {type: string, description: "Kept at sign-up if the site asks for it, and may be required"}
  responses:
    Error: {description: A refusal or a failure, content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}}
    Token: {description: The token with its secret, content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}}
    Submission: {description: The submission, content: {application/json: {schema: {$ref: "#/components/schemas/Submission"}}}}
    History: {description: The submissions and the quota, content: {application/json: {schema: {$ref: "#/components/schemas/History"}}}}
    Consent: {description: The rules, content: {application/json: {schema: {$ref: "#/components/schemas/Consent"}}}}
    Membership: {description: The team, content: {application/json: {schema: {$ref: "#/components/schemas/Membership"}}}}
  schemas:
    Time: {type: string, format: date-time}
    Texts: {type: array, items: {type: string}}
    Figure: {type: number, nullable: true}
    Ordinal: {type: integer, minimum: 1, nullable: true}
    Split: {type: string, enum: [public, private]}
    PhaseName: {type: string, enum: [dev, test]}
    Error:
      type: object
      additionalProperties: false
      required: [error]
      properties:
        error:
          type: object
          additionalProperties: false
          required: [code, message]
          properties:
            code:
              type: string
              enum: [invalid, unauthenticated, forbidden, not_open, not_found, wrong_method, conflict, too_large, bad_file, over_quota, throttled, internal, unavailable]
            message: {type: string}
            retry_at: {$ref: "#/components/schemas/Time"}
            problems:
              type: array
              items:
                type: object
                required: [file, message]
                properties: {file: {type: string}, line: {type: integer}, message: {type: string}}
            more: {type: integer, description: How many problems are not listed}
            columns: {type: array, items: {type: string}, description: The columns that could hold the predictions}
    User:
      type: object
      additionalProperties: false
      required: [name, organizer, approved, suspended, created_at]
      properties:
        name: {type: string}
        organizer: {type: boolean}
        approved: {type: boolean}
        suspended: {type: boolean}
        created_at: {$ref: "#/components/schemas/Time"}
    Token:
      type: object
      additionalProperties: false
      required: [id, name, created_at]
      properties:
        id: {type: string}
        name: {type: string}
        created_at: {$ref: "#/components/schemas/Time"}
        token: {type: string, description: Only in the reply that makes it}
    Link: {type: string, maxLength: 500, description: "An address that starts with http:// or https://"}
    Method:
      type: object
      additionalProperties: false
      properties:
        name: {type: string, maxLength: 60}
        paper: {$ref: "#/components/schemas/Link"}
        code: {$ref: "#/components/schemas/Link"}
    Consent:
      type: object
      additionalProperties: false
      required: [rules, version, needed]
      properties:
        rules: {type: string, description: "Markdown, or empty if there is nothing to accept"}
        version: {type: string}
        accepted_at: {$ref: "#/components/schemas/Time"}
        needed: {type: boolean, description: Downloads and uploads are refused until the caller accepts}
    Event:
      type: object
      additionalProperties: false
      properties: {slug: {type: string}, name: {type: string}, team_size: {type: integer}}
    Competition:
      type: object
      additionalProperties: false
      required: [slug, event, title, metrics, phases, status]
      properties:
        slug: {type: string}
        event: {$ref: "#/components/schemas/Event"}
        title: {type: string}
        description: {type: string, description: Markdown}
        task: {type: string}
        metrics: {$ref: "#/components/schemas/Texts"}
        lower_is_better: {type: boolean}
        caveats: {$ref: "#/components/schemas/Texts"}
        tracks: {type: array, items: {type: string}, description: "Each has its own board, quota and picks"}
        phases:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              name: {$ref: "#/components/schemas/PhaseName"}
              opens: {$ref: "#/components/schemas/Time"}
              closes: {$ref: "#/components/schemas/Time"}
              daily: {type: integer, description: 0 is no limit}
              total: {type: integer, description: 0 is no limit}
              blind: {type: boolean, description: The phase has no public rows}
              corrected_at: {$ref: "#/components/schemas/Time"}
        finals: {type: integer}
        feedback: {type: string, enum: [exact, ladder]}
        by_position: {type: boolean}
        queued: {type: boolean, description: Uploads go through the queue}
        code:
          type: object
          description: Only where submissions are programs. These are the limits of one run.
          additionalProperties: false
          properties: {seconds: {type: number}, memory_bytes: {type: integer}, disk_bytes: {type: integer}}
        reveal_at: {$ref: "#/components/schemas/Time"}
        invite_only: {type: boolean}
        rules: {type: string, description: "Markdown, which a participant accepts before downloading or submitting"}
        hide: {type: string, enum: [names, scores], description: What the boards hide until the reveal}
        announcements:
          type: array
          description: The oldest first. The text of a removed one is empty.
          items:
            type: object
            additionalProperties: false
            properties: {number: {type: integer}, at: {$ref: "#/components/schemas/Time"}, text: {type: string}}
        visibility: {type: string, enum: [draft, unlisted, archived], description: It is left out if published}
        status: {type: string, enum: [draft, upcoming, development, paused, open, closed, revealed, archived]}
        next: {type: string, description: A sentence on the next date that matters}
    Place:
      type: object
      nullable: true
      additionalProperties: false
      required: [rank, team, score, low, high, tier]
      properties:
        rank: {$ref: "#/components/schemas/Ordinal"}
        team: {type: string}
        score: {$ref: "#/components/schemas/Figure"}
        low: {$ref: "#/components/schemas/Figure"}
        high: {$ref: "#/components/schemas/Figure"}
        reason: {type: string, description: Why a number is missing}
        tier: {$ref: "#/components/schemas/Ordinal"}
        best_rank: {$ref: "#/components/schemas/Ordinal"}
        worst_rank: {$ref: "#/components/schemas/Ordinal"}
        method: {$ref: "#/components/schemas/Method"}
        public_rank: {type: integer, description: Only on the private board}
        tracks:
          type: array
          description: On the overall board, the scores of which this is the mean
          items:
            type: object
            additionalProperties: false
            properties:
              track: {type: string}
              score: {$ref: "#/components/schemas/Figure"}
              low: {$ref: "#/components/schemas/Figure"}
              high: {$ref: "#/components/schemas/Figure"}
              reason: {type: string}
        submissions: {type: integer}
        submitted_at: {$ref: "#/components/schemas/Time"}
    Heading:
      type: object
      required: [competition, phase, split, metric, rows, groups, teams]
      properties:
        competition: {type: string}
        phase: {$ref: "#/components/schemas/PhaseName"}
        split: {$ref: "#/components/schemas/Split"}
        track: {type: string, description: Only on the board of one track}
        mean_over: {type: integer, description: How many tracks the overall board is the mean of}
        metric: {type: string}
        lower_is_better: {type: boolean}
        rows: {type: integer}
        groups: {type: integer}
        jackknife: {type: boolean, description: The intervals come from a jackknife of the scorer and not from the bootstrap}
        teams: {type: integer}
        entered: {type: integer, description: "How many teams have an entry, on a public board that has no rows to rank them by"}
        signature: {type: string}
        digits: {type: integer, description: "The decimal places that the intervals support, or a few more that tell the scores apart"}
        hidden: {type: string, enum: [names, scores], description: "What is kept from the caller. With names, other teams have no submitted_at and progress is empty. With scores, the board is empty."}
        provisional: {type: boolean, description: "Tiers, rank ranges and the ANOVA are null, as they are still being worked out"}
    Board:
      allOf:
        - {$ref: "#/components/schemas/Heading"}
        - type: object
          required: [entries, baselines, cautions, anova, progress]
          properties:
            entries: {type: array, items: {$ref: "#/components/schemas/Place"}}
            baselines: {type: array, items: {$ref: "#/components/schemas/Place"}}
            cautions: {$ref: "#/components/schemas/Texts"}
            anova:
              type: object
              nullable: true
              additionalProperties: false
              properties:
                teams: {type: integer}
                of: {type: string}
                f: {type: number}
                p: {type: number}
                df_between: {type: number}
                df_within: {type: number}
                p_greenhouse_geisser: {type: number}
            progress:
              type: array
              description: Each entry that took the lead
              items:
                type: object
                additionalProperties: false
                properties: {at: {$ref: "#/components/schemas/Time"}, team: {type: string}, score: {type: number}}
    Joint:
      type: object
      additionalProperties: false
      required: [event, split, boards, teams]
      properties:
        event: {$ref: "#/components/schemas/Event"}
        split: {$ref: "#/components/schemas/Split"}
        phase: {$ref: "#/components/schemas/PhaseName"}
        boards: {type: array, items: {$ref: "#/components/schemas/Heading"}}
        cautions: {$ref: "#/components/schemas/Texts"}
        teams:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              rank: {type: integer}
              team: {type: string}
              mean_rank: {type: number, description: Over the boards of the phase that is named above}
              counted_ranks: {type: array, description: "What each board adds to the mean, or null", items: {type: integer, nullable: true}}
              places: {type: array, description: "One for each board, or null", items: {$ref: "#/components/schemas/Place"}}
    Quota:
      type: object
      additionalProperties: false
      required: [phase, left, daily, total]
      properties:
        phase: {$ref: "#/components/schemas/PhaseName"}
        track: {type: string, description: Only where there are tracks}
        left: {type: integer, nullable: true, description: Null where there is no limit}
        daily: {type: integer}
        total: {type: integer}
        resets_at: {$ref: "#/components/schemas/Time"}
    Submission:
      type: object
      additionalProperties: false
      required: [id, team, phase, submitted_at, late, metric, score, low, high]
      properties:
        id: {type: string}
        team: {type: string}
        user: {type: string}
        phase: {$ref: "#/components/schemas/PhaseName"}
        submitted_at: {$ref: "#/components/schemas/Time"}
        track: {type: string, description: Only where there are tracks}
        file: {type: string}
        message: {type: string}
        late: {type: boolean}
        withdrawn: {type: boolean}
        picked: {type: boolean}
        state: {$ref: "#/components/schemas/State"}
        run: {$ref: "#/components/schemas/Run"}
        method: {$ref: "#/components/schemas/Method"}
        removal: {type: string, description: "The reason, where it was an organiser who withdrew it"}
        unranked: {type: boolean, description: "True for an organiser's upload, which only organisers see"}
        metric: {type: string}
        score: {$ref: "#/components/schemas/Figure"}
        low: {$ref: "#/components/schemas/Figure"}
        high: {$ref: "#/components/schemas/Figure"}
        reason: {type: string}
        metrics:
          type: object
          description: Every metric on the public rows
          additionalProperties:
            type: object
            properties: {value: {$ref: "#/components/schemas/Figure"}, low: {type: number}, high: {type: number}, reason: {type: string}, jackknife: {type: boolean}}
        signature: {type: string}
        private:
          type: object
          description: Only after the reveal
          properties:
            score: {$ref: "#/components/schemas/Figure"}
            low: {$ref: "#/components/schemas/Figure"}
            high: {$ref: "#/components/schemas/Figure"}
            reason: {type: string}
        quota: {$ref: "#/components/schemas/Quota"}
        notes: {$ref: "#/components/schemas/Texts"}
        tracks:
          type: array
          description: In the reply to an upload, the submission that it made in each track. The other fields repeat the first.
          items: {$ref: "#/components/schemas/Submission"}
    State: {type: string, enum: [queued, running, scored, failed]}
    Run:
      type: object
      description: Only for a submission that went through the queue
      properties:
        place: {type: integer, description: "While it is queued, 1 for the one that starts next"}
        step: {type: string, enum: [trial, hidden], description: The last one that began}
        outcome:
          type: string
          description: Why it failed
          enum: [failed, out of time, out of memory, out of disk, too many processes, no output, bad output, cancelled, scorer failed, server fault]
        refunded: {type: boolean, description: Its quota came back}
        trial_log: {type: string, description: What the program printed on the training rows}
    Queued:
      allOf:
        - {$ref: "#/components/schemas/Run"}
        - type: object
          properties:
            id: {type: string}
            competition: {type: string}
            team: {type: string}
            file: {type: string}
            submitted_at: {$ref: "#/components/schemas/Time"}
            state: {$ref: "#/components/schemas/State"}
            worker: {type: string}
            report: {type: string, description: The log of the hidden step}
    Queue:
      type: object
      additionalProperties: false
      required: [under_way, failed, workers]
      properties:
        under_way: {type: array, items: {$ref: "#/components/schemas/Queued"}}
        failed: {type: array, items: {$ref: "#/components/schemas/Queued"}}
        workers:
          type: array
          items:
            type: object
            properties: {id: {type: string}, slots: {type: integer}, seen_at: {$ref: "#/components/schemas/Time"}}
    History:
      type: object
      additionalProperties: false
      required: [submissions, count, picks, quota]
      properties:
        submissions: {type: array, items: {$ref: "#/components/schemas/Submission"}}
        count: {type: integer}
        picks: {$ref: "#/components/schemas/Texts"}
        track_quotas: {type: array, description: "Each track's; quota is the tightest", items: {$ref: "#/components/schemas/Quota"}}
        quota: {$ref: "#/components/schemas/Quota"}
    Membership:
      type: object
      additionalProperties: false
      required: [team, invited, invitations, mergers, team_size]
      properties:
        team:
          type: object
          nullable: true
          additionalProperties: false
          properties: {id: {type: string}, name: {type: string}, members: {$ref: "#/components/schemas/Texts"}, disqualified: {type: boolean}}
        invited: {$ref: "#/components/schemas/Texts"}
        invitations: {$ref: "#/components/schemas/Texts"}
        mergers:
          description: What each invitation would move or lose if it were accepted, or why it cannot be
          type: array
          items:
            type: object
            additionalProperties: false
            required: [user, team, effects]
            properties:
              user: {type: string}
              team: {type: string}
              members: {$ref: "#/components/schemas/Texts"}
              effects: {$ref: "#/components/schemas/Texts"}
              refusal: {type: string}
        team_size: {type: integer}
