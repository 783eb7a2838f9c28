# Everything here needs only Go and make, except where a target says otherwise.

REPORTS := $(CURDIR)/build/acceptance
# Without a debugger's tables, the binary is a quarter smaller and links sooner. Stack traces keep their names.
LIGHT := -ldflags='-s -w'
# The compiler is a little quicker with fewer collections.
COMPILE := GOGC=400 GOMEMLIMIT=2GiB go
# Nothing here uses C, and a static binary starts sooner.
export CGO_ENABLED := 0
GAME_TESTS := ./internal/game/... $(addprefix ./features/,codenames dominion chess wod table arena)
MIGRATION_TESTS := ./features/hard -run '^TestStoresOfEveryFormatShowEveryVersion/SQLite/written-by-4c1eb08'
COVER := go test -vet=off -coverpkg=./internal/game/... -coverprofile

.DEFAULT_GOAL := help
.PHONY: help demo arena-demo test acceptance coverage browser-test generate lint build install bundle dist compat snapshot bench

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile

demo: build ## Watch four bots play Codenames, through the real binary over stdio
	go run ./cmd/demo bin/gametable

arena-demo: build ## Rate five built-in players at Dominion, with no key, and write build/arena.html
	@mkdir -p build
	bin/gametable arena run dominion bot:big_money bot:smithy bot:militia bot:witch bot:gardens --games 20 --seed 1 --name demo --store memory --html build/arena.html

build: ## Build bin/gametable
	$(COMPILE) build $(LIGHT) -o bin/gametable ./cmd/gametable

install: ## Install gametable into Go's bin folder
	$(COMPILE) install $(LIGHT) ./cmd/gametable

test: ## Run all tests
	go test -vet=off -timeout 20m ./...

acceptance: ## Run the specifications' scenarios; JUnit goes to build/acceptance
	@rm -rf "$(REPORTS)" && mkdir -p "$(REPORTS)"
	@ACCEPTANCE_REPORTS="$(REPORTS)" go test -count=1 -run '^TestFeatures$$' ./features/...; \
	status=$$?; cat "$(REPORTS)"/*.txt; exit $$status

coverage: ## Print the share of each game's statements that the tests run; Codenames and Dominion need 95%
	@mkdir -p build
	@{ $(COVER)=build/games.cover -short $(GAME_TESTS) && $(COVER)=build/migrations.cover $(MIGRATION_TESTS); } >build/coverage.log || { cat build/coverage.log; exit 1; }
	@tail -n +2 build/migrations.cover >>build/games.cover
	@status=0; for game in codenames dominion chess wod; do \
		grep -E "^mode:|/internal/game/$$game/" build/games.cover | grep -v "/$${game}test/" >build/$$game.cover; \
		go tool cover -func=build/$$game.cover | awk -v game=$$game \
			'/^total:/ { print game, $$3; share = $$3 + 0 } END { exit game ~ /codenames|dominion/ && share < 95 }' || status=1; \
	done; \
	[ $$status = 0 ] || echo "That is below 95%. See what no test runs with: go tool cover -html=build/codenames.cover"; exit $$status

browser-test: ## Type-check the web table and play in it (needs Node.js and Chromium)
	cd features/web && npm ci --no-audit --no-fund && npm run check && npm test
	go test -count=1 -timeout 20m -tags browser ./features/web

generate: ## Write gen/, docs/reference/, and the web table's constants and frames
	go generate .

lint: ## Run go vet and golangci-lint (which must be installed)
	go vet ./...
	@# Cached findings hold the paths of the checkout that made them, which no exclusion matches in another.
	GOLANGCI_LINT_CACHE="$(CURDIR)/build/lint-cache" golangci-lint run ./...

bundle: ## Write the schema bundle to build/schemas
	rm -rf build/schemas
	go run ./cmd/gametable schemas --out build/schemas

dist: ## Build a release in dist/; RELEASE=1.2.0 names it, TARGETS=linux/amd64,... narrows it
	rm -rf dist
	go run ./cmd/lab dist $(if $(RELEASE),--release "$(RELEASE)") $(if $(TARGETS),--targets "$(TARGETS)")

compat: ## Fail where this build would break a client of the latest release, or a store of any; REV=<git revision> compares schemas with that
ifdef REV
	@rm -rf build/compat && mkdir -p build/compat
	@git archive -o build/compat/old.tar "$(REV)" schemas && tar -xf build/compat/old.tar -C build/compat
	@go tool schemagen compat build/compat/schemas; status=$$?; rm -rf build/compat; exit $$status
else
	go test -count=1 ./features/released
	go test -count=1 -run '^TestStoresOfEveryFormat' ./features/hard
endif

snapshot: ## Replace the snapshot by what this checkout promises its clients, as RELEASE=<name>
	@test -n "$(RELEASE)" || { echo "Name the release: make snapshot RELEASE=$$(git rev-parse --short HEAD)"; exit 2; }
	go test -count=1 -run '^TestRecord$$' ./features/released -record "$(RELEASE)"

bench: ## Compare the server's speed with a bare MCP server's
	go run ./cmd/lab bench
