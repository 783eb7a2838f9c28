package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yosida95/uritemplate/v3"

	"github.com/gametable-mcp/gametable/internal/protocol/schema"
)

var (
	errorName   = lazyPattern(`^[A-Z][A-Z0-9_]*$`)
	placeholder = lazyPattern(`\{(\w+)\}`)
)

func (l *loader) readErrors(file *object) error {
	definitions, err := takeDefinitions(file)
	if err != nil {
		return err
	}
	for _, m := range definitions {
		o, err := parse(file.at.into("$defs").into(m.Key), m.Value)
		if err != nil {
			return err
		}
		e := &Error{Name: m.Key}
		if err := o.takeInto(e, "description", "x-code", "x-message", "x-fact", "x-raised-by"); err != nil {
			return err
		}
		if !errorName().MatchString(e.Name) || e.Code == 0 || e.Description == "" {
			return o.at.errorf("an error needs a name that matches %s, a description and an x-code", errorName())
		}
		typesBefore := len(l.game.Types)
		if e.Data, err = l.root(o, Pascal(e.Name)+"Data", "what comes with the error "+e.Name); err != nil {
			return err
		}
		if len(e.Data.Properties) == 0 {
			l.game.Types, e.Data.Name = l.game.Types[:typesBefore], ""
		}
		for _, fixed := range []struct{ keyword, text string }{{"x-message", e.Message}, {"x-fact", e.Fact}} {
			for _, match := range placeholder().FindAllStringSubmatch(fixed.text, -1) {
				if !e.Data.Requires(match[1]) {
					return o.at.into(fixed.keyword).errorf("%s is not a required property of the error", match[0])
				}
			}
		}
		l.noteMessage(o.at.into("x-message"), "Err"+Pascal(e.Name), e.Message)
		l.game.Errors = append(l.game.Errors, e)
	}
	file.take("title")
	file.take("description")
	return file.done("in errors.json")
}

// root resolves an object that generated code refers to as name.
func (l *loader) root(o *object, name, purpose string) (*schema.Node, error) {
	n, err := l.resolve(o, name)
	if err != nil {
		return nil, err
	}
	return n, l.name(o.at, n, name, purpose)
}

func (l *loader) name(at place, n *schema.Node, name, purpose string) error {
	if !n.IsStruct() {
		return at.errorf("%s must be an object with properties", purpose)
	}
	if n.Name != name {
		l.game.Aliases = append(l.game.Aliases, Alias{name, n.Name})
	} else if n.Description == "" {
		n.Description = strings.ToUpper(purpose[:1]) + purpose[1:] + "."
	}
	return nil
}

// pair resolves a document that is an object of exactly two objects.
func (l *loader) pair(o *object, item Item, first, second string) (nodes [2]*schema.Node, err error) {
	o.take("type")
	o.take("required")
	properties, err := parse(o.at.into("properties"), o.take("properties"))
	if err != nil {
		return nodes, err
	}
	for i, key := range []string{first, second} {
		part, err := parse(properties.at.into(key), properties.take(key))
		if err != nil {
			return nodes, err
		}
		if nodes[i], err = l.root(part, Pascal(item.Name)+Pascal(key), fmt.Sprintf("the %s of %s", key, item.Name)); err != nil {
			return nodes, err
		}
	}
	return nodes, cmp.Or(properties.done("beside "+first+" and "+second), o.done("at the top of this file"))
}

func (l *loader) readTool(o *object, item Item) error {
	t := &Tool{Item: item}
	if err := o.takeInto(t, "x-effect", "x-counts-as", "x-meta", "x-errors", "examples"); err != nil {
		return err
	}
	switch {
	case !strings.HasPrefix(t.Description, l.game.Title):
		return o.at.into("description").errorf("it must start with %q, so that a model can tell the games' tools apart", l.game.Title)
	case !slices.Contains([]string{"read", "write", "overwrite", "destroy"}, t.Effect):
		return o.at.into("x-effect").errorf("it must be read, write, overwrite or destroy")
	case t.CountsAs != "" && t.CountsAs != "move":
		return o.at.into("x-counts-as").errorf("it can only be move; the table counts new games by itself")
	case len(t.Examples) == 0:
		return o.at.errorf("a tool needs at least one example")
	}
	for _, name := range t.ErrorNames {
		e := cmp.Or(Find(l.game.Errors, name), Find(l.core.Errors, name))
		if e == nil {
			return o.at.into("x-errors").errorf("%s is neither in the game's errors.json nor in the core's", name)
		}
		t.Errors = append(t.Errors, e)
	}
	for _, e := range l.core.Errors {
		if Find(t.Errors, e.Name) == nil && (e.RaisedBy == "any" || e.RaisedBy == "writes" && t.Effect != "read") {
			t.Errors = append(t.Errors, e)
		}
	}
	nodes, err := l.pair(o, item, "input", "output")
	if err != nil {
		return err
	}
	t.Input, t.Output = Closed(nodes[0]), nodes[1]
	l.game.Tools = append(l.game.Tools, t)
	return cmp.Or(checkLimits(t.Input), l.claim(o.at, "the tool "+t.Name))
}

func (l *loader) readResource(o *object, item Item) error {
	r := &Resource{Item: item}
	if err := o.takeInto(r, "x-uri", "x-mime-type", "x-meta", "x-public", "x-subscribe"); err != nil {
		return err
	}
	template, err := uritemplate.New(r.URI)
	if err != nil || !strings.Contains(r.URI, "://") {
		return o.at.into("x-uri").errorf("it must be a URI or a URI template")
	}
	r.Variables = template.Varnames()
	name := Pascal(r.Name) + "Resource"
	if r.Content, err = l.resolve(o, name); err != nil {
		return err
	}
	if r.Content.Type == schema.String {
		r.MIMEType = cmp.Or(r.MIMEType, "text/plain")
	} else {
		r.MIMEType = "application/json"
		err = l.name(o.at, r.Content, name, "the content of "+r.URI)
	}
	l.game.Resources = append(l.game.Resources, r)
	return cmp.Or(err, l.claim(o.at, r.URI))
}

// flat resolves an object of the given scalar types.
func (l *loader) flat(o *object, name, purpose string, types ...schema.Type) (*schema.Node, error) {
	n, err := l.root(o, name, purpose)
	if err != nil {
		return nil, err
	}
	for _, p := range n.Properties {
		if !slices.Contains(types, p.Node.Type) {
			return nil, fmt.Errorf("%s: the protocol allows no %s in %s", p.Node.Origin, p.Node.Type, purpose)
		}
	}
	return n, checkLimits(n)
}

func (l *loader) readPrompt(o *object, item Item) error {
	input, err := l.flat(o, Pascal(item.Name)+"PromptInput", "the arguments of the prompt "+item.Name, schema.String)
	if err != nil {
		return err
	}
	l.game.Prompts = append(l.game.Prompts, &Prompt{item, Closed(input)})
	return l.claim(o.at, "the prompt "+item.Name)
}

func (l *loader) readForm(o *object, item Item) error {
	answer, err := l.flat(o, Pascal(item.Name)+"Answer", "the answer to the form "+item.Name, schema.String, schema.Integer, schema.Number, schema.Boolean)
	l.game.Forms = append(l.game.Forms, &Form{item, answer})
	return err
}

func (l *loader) readSampling(o *object, item Item) error {
	examples := o.take("examples")
	nodes, err := l.pair(o, item, "context", "reply")
	if err != nil {
		return err
	}
	if examples != nil {
		return o.at.into("examples").errorf("put examples on the context and on the reply")
	}
	l.game.Samplings = append(l.game.Samplings, &Sampling{item, nodes[0], nodes[1]})
	return checkLimits(nodes[1])
}

func (l *loader) readNotification(o *object, item Item) (err error) {
	n := &Notification{Item: item}
	if err := o.takeInto(n, "x-method"); err != nil {
		return err
	}
	if !strings.HasPrefix(n.Method, "notifications/") {
		return o.at.into("x-method").errorf(`it must start with "notifications/"`)
	}
	n.Payload, err = l.root(o, Pascal(item.Name)+"Payload", "the parameters of "+n.Method)
	l.game.Notifications = append(l.game.Notifications, n)
	return cmp.Or(err, l.claim(o.at, n.Method))
}

func (l *loader) readStandalone(o *object, item Item) (err error) {
	d := &Document{Item: item}
	if err := o.takeInto(d, "x-written"); err != nil {
		return err
	}
	if d.Content, err = l.root(o, Pascal(item.Name), "the document "+item.Name); err != nil {
		return err
	}
	d.Content.Description = item.Description
	l.game.Documents = append(l.game.Documents, d)
	if d.Written {
		return nil
	}
	d.Content = Closed(d.Content)
	return checkLimits(d.Content)
}

// checkLimits requires that nothing which comes in can be of any size.
func checkLimits(input *schema.Node) error {
	var faults []error
	input.Map(func(n *schema.Node) {
		var missing string
		switch {
		case n.Type == schema.String && n.Enum == nil && n.MaxLength == nil:
			missing = "maxLength"
		case n.Type == schema.Array && n.MaxItems == nil:
			missing = "maxItems"
		case n.Others.Values != nil && n.MaxMembers == nil:
			missing = "maxProperties"
		default:
			return
		}
		faults = append(faults, fmt.Errorf("%s: it comes in from the caller, so it needs %s", n.Origin, missing))
	})
	return errors.Join(faults...)
}
