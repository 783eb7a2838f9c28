package arena

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gametable-mcp/gametable/gen/arenaapi"
	"github.com/gametable-mcp/gametable/internal/protocol/contract"
)

// A Draft is runs, new or grown, that have been checked and not yet stored. It is for the command line, whose caller has no limits.
type Draft struct {
	// Name is the run's or the study's.
	Name string

	arena      *Arena
	new, grown []*run
}

var allPermits = Permits{Engines: true}

// DraftRun drafts one new run.
func (a *Arena) DraftRun(ctx context.Context, in *arenaapi.RunPlan) (*Draft, error) {
	r, err := a.plan(ctx, in, allPermits)
	if err != nil {
		return nil, err
	}
	return &Draft{Name: r.Name, arena: a, new: []*run{r}}, nil
}

// A Growth is what a run gains. The zero value changes nothing.
type Growth struct {
	// Players that the run has are passed over, so that a growth can be repeated.
	Players []string
	// Games is the new number for each two players.
	Games      int
	Budget     *float64
	UntilApart bool
}

// DraftGrowth drafts a larger run, or study.
func (a *Arena) DraftGrowth(ctx context.Context, name string, growth Growth) (*Draft, error) {
	runs, err := a.find(ctx, name)
	if err != nil {
		return nil, err
	}
	for _, r := range runs {
		if err := a.grow(ctx, r, growth); err != nil {
			return nil, err
		}
	}
	return &Draft{Name: name, arena: a, grown: runs}, nil
}

func (a *Arena) grow(ctx context.Context, r *run, growth Growth) error {
	if err := r.checkOwner(ctx); err != nil {
		return err
	}
	if _, err := a.rules(r.Game); err != nil {
		return err
	}
	if growth.Games != 0 && growth.Games < r.Games {
		return errInvalid("In %s each two players play %d games already. Give the new total, which cannot be less.", r.Name, r.Games)
	}
	r.Games, r.Budget, r.UntilApart = cmp.Or(growth.Games, r.Games), cmp.Or(growth.Budget, r.Budget), r.UntilApart || growth.UntilApart
	for _, written := range growth.Players {
		entrant, err := a.enterSide(ctx, r, written, allPermits)
		if err != nil {
			return err
		}
		if !slices.Contains(r.Players, entrant) {
			r.Players = append(r.Players, entrant)
		}
	}
	return a.complete(ctx, r)
}

// DraftStudy drafts a run for each game of a plan file. Those that it had before grow to fit it.
func (a *Arena) DraftStudy(ctx context.Context, study *arenaapi.Study) (*Draft, error) {
	switch clash, err := a.load(ctx, study.Name); {
	case err == nil:
		return nil, errTaken(clash.Name)
	case !contract.IsError(err, arenaapi.ErrNameRunNotFound):
		return nil, err
	}
	draft, times := &Draft{Name: study.Name, arena: a}, map[string]int{}
	for _, part := range study.Game {
		in := planOf(study, part)
		if times[in.Game]++; times[in.Game] > 1 {
			in.Name += fmt.Sprint("-", times[in.Game])
		}
		if err := draft.addPart(ctx, in); err != nil {
			return nil, err
		}
	}
	return draft, nil
}

func planOf(study *arenaapi.Study, part arenaapi.StudyGame) *arenaapi.RunPlan {
	game := strings.ToLower(part.Name)
	return &arenaapi.RunPlan{
		Name: study.Name + "." + game, Game: game, Seed: study.Seed, Budget: study.Budget, UntilApart: study.UntilApart,
		Players: slices.Concat(study.Players, part.Players), Games: cmp.Or(part.Games, study.Games),
		Role: part.Role, Partner: part.Partner, CrossPlay: part.CrossPlay, HideLegalMoves: part.HideLegalMoves, TurnSeconds: part.TurnSeconds, Options: part.Options,
	}
}

func (d *Draft) addPart(ctx context.Context, in *arenaapi.RunPlan) error {
	planned, err := d.arena.plan(ctx, in, allPermits)
	if err != nil {
		return err
	}
	planned.Study = d.Name
	stored, err := d.arena.load(ctx, in.Name)
	switch {
	case contract.IsError(err, arenaapi.ErrNameRunNotFound):
		d.new = append(d.new, planned)
		return nil
	case err != nil:
		return err
	case stored.Study != d.Name:
		return errTaken(in.Name)
	}
	if changed := changedTerm(stored, planned, in); changed != "" {
		return errInvalid("%s was begun with another value of %s. A study can gain players, games and budget; for anything else, give it a new name.", in.Name, changed)
	}
	d.grown = append(d.grown, stored)
	return d.arena.grow(ctx, stored, Growth{Players: in.Players, Games: max(stored.Games, planned.Games), Budget: in.Budget, UntilApart: in.UntilApart})
}

// changedTerm names something that cannot change in a run, and would.
func changedTerm(stored, planned *run, in *arenaapi.RunPlan) string {
	switch {
	case in.Seed != "" && stored.Seed != in.Seed:
		return "seed"
	case stored.Role != planned.Role || stored.Partner != planned.Partner:
		return "role or partner"
	case stored.CrossPlay != planned.CrossPlay:
		return "cross_play"
	case stored.HideLegal != planned.HideLegal:
		return "hide_legal_moves"
	case stored.UntilApart && !planned.UntilApart:
		return "until_apart"
	case in.TurnSeconds != 0 && stored.TurnSeconds != 0 && stored.TurnSeconds != in.TurnSeconds:
		return "turn_seconds"
	case !slices.Equal(stored.Options, planned.Options):
		return "options"
	}
	return ""
}

// Save stores the runs, and returns their names.
func (d *Draft) Save(ctx context.Context) (names []string, _ error) {
	for _, r := range d.grown {
		if err := d.arena.saveGrowth(ctx, r); err != nil {
			return nil, err
		}
		names = append(names, r.Name)
	}
	for _, r := range d.new {
		if _, err := d.arena.insert(ctx, r); err != nil {
			return nil, err
		}
		names = append(names, r.Name)
	}
	slices.Sort(names)
	return names, nil
}

// saveGrowth keeps what a session may have stored since the run was read.
func (a *Arena) saveGrowth(ctx context.Context, grown *run) error {
	_, release, err := a.takeLease(ctx, grown)
	if err != nil {
		return err
	}
	defer release()
	r, err := a.load(ctx, grown.Name)
	if err != nil {
		return err
	}
	if len(r.Players) > len(grown.Players) || !slices.Equal(r.Players, grown.Players[:len(r.Players)]) || r.Games > grown.Games {
		return errInvalid("%s has just been grown by another command. Try again.", r.Name)
	}
	r.Players, r.Games, r.Budget, r.UntilApart, r.TurnSeconds = grown.Players, grown.Games, grown.Budget, grown.UntilApart, grown.TurnSeconds
	return save(ctx, a, r.key(), r.labels(), r)
}
