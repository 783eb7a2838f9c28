package textfile

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

func TestFilesAreReadAsTheyWereSaved(t *testing.T) {
	const western = "whale\nship\nCafé\nFuß\nniño\npiano\n"
	late := strings.Repeat("whale\nship\n", 500) + "café"
	for _, c := range []struct {
		name, text string
		saved      encoding.Encoding
		flag, note string
	}{
		{"ASCII", "whale\n", unicode.UTF8, "", ""},
		{"nothing", "", unicode.UTF8, "", ""},
		{"UTF-8", western, unicode.UTF8, "", ""},
		{"UTF-8 that shows only at its end", late, unicode.UTF8, "", ""},
		{"UTF-8 with a mark", western, unicode.UTF8BOM, "", ""},
		{"UTF-16", "кошка\n", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "", ""},
		{"UTF-16, big-endian", western, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "", ""},
		{"UTF-16 without a mark", western, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "", ""},
		{"Windows-1252", western + "O’Neil\n", charmap.Windows1252, "", ". If its letters look wrong, name its encoding with --encoding"},
		{"Latin-1 that shows only at its end", late + "\n", charmap.Windows1252, "", "--encoding"},
		{"UTF-8 with one accent", "Whale\nShip\nPiano\nTiger\nCafé\n", unicode.UTF8, "", ""},
		{"Cyrillic, detected", "кошка\nсобака\nдерево\nрека\nгора\nморе\nсолнце\n", charmap.Windows1251, "", "read as Windows-1251."},
		{"Cyrillic", "кошка\n", charmap.Windows1251, "cp1251", "read as cp1251."},
		{"Turkish", "diş\n", charmap.Windows1254, "Windows-1254", "read as Windows-1254."},
		{"Chinese", "苹果\n", simplifiedchinese.GBK, "gbk", "read as gbk."},
	} {
		file, err := c.saved.NewEncoder().String(c.text)
		if err != nil {
			t.Fatal(err)
		}
		var notes strings.Builder
		got, err := Reader{c.flag, &notes}.Read(strings.NewReader(file), "list", 1e6)
		if err != nil || got != c.text || !strings.Contains(notes.String(), c.note) || c.note == "" && notes.Len() > 0 {
			t.Errorf("%s: got %.60q, %v, with the note %q", c.name, got, err, &notes)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for _, c := range []struct{ file, flag, want string }{
		{"PK\x03\x04\x00\x00\x08\x08\xff", "", "list is not plain text"},
		{strings.Repeat("a", 1001), "", "list is larger than 1.0 kB"},
		{"whale", "klingon", `--encoding "klingon" is not known`},
	} {
		if _, err := (Reader{Encoding: c.flag}).Read(strings.NewReader(c.file), "list", 1000); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAnOversizeFileIsRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "large"))
	if err != nil || file.Truncate(2000) != nil {
		t.Fatal(err)
	}
	defer file.Close()
	_, err = Reader{}.Read(file, "large", 1000)
	if at, _ := file.Seek(0, io.SeekCurrent); err == nil || at != 0 {
		t.Errorf("got %v after %d bytes", err, at)
	}
}
