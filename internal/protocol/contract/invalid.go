package contract

import (
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/gametable-mcp/gametable/internal/protocol/schema"
)

// InvalidArguments names the refusal of arguments that do not fit their schema.
const InvalidArguments = "INVALID_ARGUMENTS"

// invalidData is the data of [InvalidArguments], as schemas/core/errors.json describes it.
type invalidData struct {
	Field   string   `json:"field,omitempty"`
	Fault   string   `json:"fault,omitempty"`
	Minimum *float64 `json:"minimum,omitempty"`
	Maximum *float64 `json:"maximum,omitempty"`
	Allowed []string `json:"allowed,omitempty"`
}

// InvalidArgument refuses a call because of one field, given as a dotted path.
// The advice is for programs. Where a person can cause the fault, add a fact by [WithFact].
func InvalidArgument(field, advice string) error {
	return invalidData{Field: field}.refuse(advice)
}

func (d invalidData) refuse(advice string) error {
	return Advise(Refuse(Error{Name: InvalidArguments, Code: jsonrpc.CodeInvalidParams}, "", d), advice)
}

// data says in values what the fault is, and what its schema n allows.
func (f fault) data(n *schema.Node) invalidData {
	d := invalidData{Field: f.at.String()}
	switch f.keyword {
	case "required":
		d.Fault = "missing"
	case "type":
		d.Fault = "type"
	case "pattern":
		d.Fault = "pattern"
	case "uniqueItems":
		d.Fault = "repeats"
	case "enum":
		d.Fault, d.Allowed = "choice", n.Enum
	case "minimum", "maximum":
		d.Fault, d.Minimum, d.Maximum = "range", n.Minimum, n.Maximum
	case "minLength", "maxLength":
		d.Fault, d.Minimum, d.Maximum = "length", asBound(n.MinLength), asBound(n.MaxLength)
	case "minItems", "maxItems":
		d.Fault, d.Minimum, d.Maximum = "count", asBound(n.MinItems), asBound(n.MaxItems)
	case "minProperties", "maxProperties":
		d.Fault, d.Minimum, d.Maximum = "count", asBound(n.MinMembers), asBound(n.MaxMembers)
	}
	return d
}

// refuse refuses value, which fails one keyword of its schema n.
func (f fault) refuse(n *schema.Node, value any) error {
	return f.data(n).refuse(describe(n, f.keyword, f.at, value))
}

func asBound(limit *int) *float64 {
	if limit == nil {
		return nil
	}
	return new(float64(*limit))
}
