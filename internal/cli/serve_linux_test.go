package cli_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAPersonAtATerminalIsToldWhatToDo(t *testing.T) {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip("this machine has no pseudo-terminals:", err)
	}
	defer keyboard.Close()
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	if err != nil {
		t.Fatal(err)
	}
	if err := unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0); err != nil {
		t.Fatal(err)
	}
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	fmt.Fprint(keyboard, "\x04") // Ctrl-D

	var hint strings.Builder
	cmd := newUser(t).command()
	cmd.Stdin, cmd.Stderr = terminal, &hint
	if stdout, err := cmd.Output(); err != nil || len(stdout) > 0 || !strings.Contains(hint.String(), "gametable config CLIENT") {
		t.Errorf("%v; stdout has %q, and stderr %q", err, stdout, &hint)
	}
}
