package table

import (
	"reflect"
	"sync"
	"time"
)

// Clone returns a copy that shares no memory with the value, which must have no cycles.
//
// Every call clones its table. So this copies whole blocks and visits only what holds
// references, where general libraries visit each field and take several times as long.
func Clone[T any](value T) T {
	if detach := detacherOf(reflect.TypeFor[T]()); detach != nil {
		detach(reflect.ValueOf(&value).Elem())
	}
	return value
}

// A detacher gives a settable value its own copy of all that it refers to. A type that refers to nothing has none.
type detacher func(reflect.Value)

var detachers sync.Map

func detacherOf(t reflect.Type) detacher {
	known, ok := detachers.Load(t)
	if !ok {
		known, _ = detachers.LoadOrStore(t, newDetacher(t))
	}
	return known.(detacher)
}

func newDetacher(t reflect.Type) detacher {
	switch t.Kind() {
	case reflect.Pointer:
		return detachPointer
	case reflect.Slice:
		return detachSlice
	case reflect.Map:
		return detachMap
	case reflect.Interface:
		return detachInterface
	case reflect.Array:
		if detacherOf(t.Elem()) != nil {
			return detachElements
		}
	case reflect.Struct:
		if t != reflect.TypeFor[time.Time]() { // whose zone never changes
			return structDetacher(t)
		}
	}
	return nil
}

func structDetacher(t reflect.Type) detacher {
	type field struct {
		index  int
		detach detacher
	}
	var fields []field
	for i := range t.NumField() {
		if detach := detacherOf(t.Field(i).Type); detach != nil {
			fields = append(fields, field{i, detach})
		}
	}
	if fields == nil {
		return nil
	}
	return func(v reflect.Value) {
		for _, f := range fields {
			member := v.Field(f.index)
			if !member.CanSet() { // it is unexported
				member = reflect.NewAt(member.Type(), member.Addr().UnsafePointer()).Elem()
			}
			f.detach(member)
		}
	}
}

// detached returns a settable copy that shares nothing with v.
func detached(v reflect.Value) reflect.Value {
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	if detach := detacherOf(v.Type()); detach != nil {
		detach(own)
	}
	return own
}

func detachPointer(v reflect.Value) {
	if !v.IsNil() {
		v.Set(detached(v.Elem()).Addr())
	}
}

func detachInterface(v reflect.Value) {
	if !v.IsNil() {
		v.Set(detached(v.Elem()))
	}
}

func detachSlice(v reflect.Value) {
	if v.IsNil() {
		return
	}
	own := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
	reflect.Copy(own, v)
	v.Set(own)
	detachElements(own)
}

func detachElements(v reflect.Value) {
	if detach := detacherOf(v.Type().Elem()); detach != nil {
		for i := range v.Len() {
			detach(v.Index(i))
		}
	}
}

func detachMap(v reflect.Value) {
	if v.IsNil() {
		return
	}
	own := reflect.MakeMapWithSize(v.Type(), v.Len())
	for key, value := range v.Seq2() {
		own.SetMapIndex(key, detached(value))
	}
	v.Set(own)
}
