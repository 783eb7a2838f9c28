version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    depguard:
      rules:
        rules-are-pure:
          files: ["**/internal/game/*/rules/**", "!$test"]
          list-mode: lax
          allow: [github.com/gametable-mcp/gametable/gen/constants]
          deny:
            - {pkg: github.com/modelcontextprotocol, desc: "rules take state and an action, and give state and events"}
            - {pkg: github.com/gametable-mcp/gametable/gen, desc: "rules take state and an action, and give state and events"}
            - {pkg: github.com/gametable-mcp/gametable/internal/store, desc: "rules take state and an action, and give state and events"}
            - {pkg: github.com/gametable-mcp/gametable/internal/table, desc: "rules take state and an action, and give state and events"}
            - {pkg: github.com/gametable-mcp/gametable/internal/protocol/contract, desc: "rules take state and an action, and give state and events"}
            - {pkg: github.com/gametable-mcp/gametable/internal/protocol/ask, desc: "rules take state and an action, and give state and events"}
            - {pkg: github.com/gametable-mcp/gametable/internal/protocol/caller, desc: "rules take state and an action, and give state and events"}
            - {pkg: os, desc: "rules take state and an action, and give state and events"}
            - {pkg: net, desc: "rules take state and an action, and give state and events"}
        core-knows-no-game:
          files:
            - "**/internal/arena/**"
            - "**/internal/codegen/**"
            - "**/internal/env/**"
            - "**/internal/match/**"
            - "**/internal/player/**"
            - "**/internal/protocol/**"
            - "**/internal/server/*/**"
            - "**/internal/store/**"
            - "**/internal/table/**"
            - "!$test"
          deny:
            - {pkg: github.com/gametable-mcp/gametable/internal/game, desc: "only the server knows the games"}
            - {pkg: github.com/gametable-mcp/gametable/gen/chessapi, desc: "only the server knows the games"}
            - {pkg: github.com/gametable-mcp/gametable/gen/constants/chessconst, desc: "only the server knows the games"}
            - {pkg: github.com/gametable-mcp/gametable/gen/codenamesapi, desc: "only the server knows the games"}
            - {pkg: github.com/gametable-mcp/gametable/gen/constants/codenamesconst, desc: "only the server knows the games"}
            - {pkg: github.com/gametable-mcp/gametable/gen/dominionapi, desc: "only the server knows the games"}
            - {pkg: github.com/gametable-mcp/gametable/gen/constants/dominionconst, desc: "only the server knows the games"}
            - {pkg: github.com/gametable-mcp/gametable/gen/wodapi, desc: "only the server knows the games"}
            - {pkg: github.com/gametable-mcp/gametable/gen/constants/wodconst, desc: "only the server knows the games"}
        lab-stays-out-of-the-product:
          files: ["$all", "!**/internal/lab/**", "!**/cmd/lab/**", "!$test"]
          deny:
            - {pkg: github.com/gametable-mcp/gametable/internal/lab, desc: "the lab is never linked into the product"}
        esbuild-stays-out-of-the-product:
          files: ["$all", "!**/internal/codegen/frames/**", "!**/cmd/framegen/**", "!$test"]
          deny:
            - {pkg: github.com/evanw/esbuild, desc: "frames are built by go generate"}
            - {pkg: github.com/gametable-mcp/gametable/internal/codegen/frames, desc: "frames are built by go generate"}
        the-general-validator-stays-out-of-the-product:
          files: ["$all", "!**/internal/codegen/check/**", "!**/internal/codegen/codegen.go", "!**/internal/lab/**", "!$test"]
          deny:
            - {pkg: github.com/santhosh-tekuri/jsonschema, desc: "loading it would be the largest part of a start"}
            - {pkg: github.com/gametable-mcp/gametable/internal/codegen/check, desc: "loading it would be the largest part of a start"}
        games-know-no-server:
          files: ["**/internal/game/**", "!$test"]
          deny:
            - {pkg: github.com/gametable-mcp/gametable/internal/server$, desc: "a game has its game.Services, and no more"}
            - {pkg: github.com/gametable-mcp/gametable/internal/server/access, desc: "a game has its game.Services, and no more"}
            - {pkg: github.com/gametable-mcp/gametable/internal/protocol/transport, desc: "a game has its game.Services, and no more"}
            - {pkg: github.com/gametable-mcp/gametable/internal/ui, desc: "a game has its game.Services, and no more"}
            - {pkg: github.com/gametable-mcp/gametable/internal/store/sqlite, desc: "a game has its game.Services, and no more"}
            - {pkg: github.com/gametable-mcp/gametable/internal/store/postgres, desc: "a game has its game.Services, and no more"}
        only-main-imports-the-commands:
          files: ["$all", "!**/cmd/gametable/**", "!$test"]
          deny:
            - {pkg: github.com/gametable-mcp/gametable/internal/cli$, desc: "commands call the rest, and nothing calls them"}
        faces-are-clients:
          files: ["**/internal/ui/**", "!$test"]
          deny:
            - {pkg: github.com/gametable-mcp/gametable/internal/game, desc: "a face reaches a game over MCP"}
            - {pkg: github.com/gametable-mcp/gametable/internal/store, desc: "a face reaches a game over MCP"}
            - {pkg: github.com/gametable-mcp/gametable/internal/table, desc: "a face reaches a game over MCP"}
        only-codenames-imports-codenames:
          files: ["**/internal/game/**", "!**/internal/game/codenames/**"]
          deny:
            - {pkg: github.com/gametable-mcp/gametable/internal/game/codenames, desc: "games never import each other"}
            - {pkg: github.com/gametable-mcp/gametable/gen/codenamesapi, desc: "games never import each other"}
            - {pkg: github.com/gametable-mcp/gametable/gen/constants/codenamesconst, desc: "games never import each other"}
        only-chess-imports-chess:
          files: ["**/internal/game/**", "!**/internal/game/chess/**"]
          deny:
            - {pkg: github.com/gametable-mcp/gametable/internal/game/chess, desc: "games never import each other"}
            - {pkg: github.com/gametable-mcp/gametable/gen/chessapi, desc: "games never import each other"}
            - {pkg: github.com/gametable-mcp/gametable/gen/constants/chessconst, desc: "games never import each other"}
        only-dominion-imports-dominion:
          files: ["**/internal/game/**", "!**/internal/game/dominion/**"]
          deny:
            - {pkg: github.com/gametable-mcp/gametable/internal/game/dominion, desc: "games never import each other"}
            - {pkg: github.com/gametable-mcp/gametable/gen/dominionapi, desc: "games never import each other"}
            - {pkg: github.com/gametable-mcp/gametable/gen/constants/dominionconst, desc: "games never import each other"}
        only-wod-imports-wod:
          files: ["**/internal/game/**", "!**/internal/game/wod/**"]
          deny:
            - {pkg: github.com/gametable-mcp/gametable/internal/game/wod, desc: "games never import each other"}
            - {pkg: github.com/gametable-mcp/gametable/gen/wodapi, desc: "games never import each other"}
            - {pkg: github.com/gametable-mcp/gametable/gen/constants/wodconst, desc: "games never import each other"}
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # Refusals are sentences for people and models, often fixed by a specification.
      checks: [all, -ST1005]
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [revive]
        text: "^error-strings:"

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
  build-tags: [browser]
