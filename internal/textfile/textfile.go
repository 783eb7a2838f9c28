// Package textfile reads the files that users bring, and writes those that they ask for.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"
	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/lookup"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Reader reads text files. The zero value detects their encoding, and says nothing.
type Reader struct {
	// Encoding is what the user says the files are in, by any name that browsers know.
	Encoding string
	// Notes, if set, is told of each file that was not taken for Unicode.
	Notes io.Writer
}

// BindFlag adds --encoding.
func (r *Reader) BindFlag(flags *pflag.FlagSet) {
	flags.StringVar(&r.Encoding, "encoding", "", "the `name` of the file's encoding, such as windows-1251 or gbk (default: detected)")
}

// ReadFile returns the text of a file of at most limit bytes. Its errors name the file.
func (r Reader) ReadFile(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return r.Read(file, path, limit)
}

// Read is [Reader.ReadFile] for a stream, which its messages call name.
func (r Reader) Read(source io.Reader, name string, limit int) (string, error) {
	data, err := readAtMost(source, name, limit)
	if err != nil {
		return "", err
	}
	decoder, taken, err := r.decoderFor(data, name)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(decoder, data)
	if err != nil || bytes.ContainsRune(text, 0) {
		return "", notText(name)
	}
	if r.Notes != nil && !strings.HasPrefix(strings.ToLower(taken), "utf") && !bytes.Equal(text, data) {
		advice := ""
		if r.Encoding == "" {
			advice = " If its letters look wrong, name its encoding with --encoding, such as --encoding windows-1251."
		}
		fmt.Fprintf(r.Notes, "%s was read as %s.%s\n", name, taken, advice)
	}
	return string(text), nil
}

// Stream decodes a source of any size as it is read. Its start decides the encoding.
func (r Reader) Stream(source io.Reader, name string) (io.Reader, error) {
	const sample = 64 << 10
	buffered := bufio.NewReaderSize(source, sample)
	start, err := buffered.Peek(sample)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	decoder, _, err := r.decoderFor(start, name)
	if err != nil {
		return nil, err
	}
	return transform.NewReader(buffered, decoder), nil
}

// decoderFor returns the decoder of data, and the name of its encoding.
func (r Reader) decoderFor(data []byte, name string) (_ transform.Transformer, taken string, err error) {
	var chosen encoding.Encoding
	switch {
	case r.Encoding != "":
		if chosen, err = htmlindex.Get(r.Encoding); err != nil {
			return nil, "", fmt.Errorf("--encoding %.40q is not known: give a name such as utf-8, utf-16le, windows-1251, shift_jis or gbk", r.Encoding)
		}
		return unicode.BOMOverride(chosen.NewDecoder()), r.Encoding, nil
	case utf8.Valid(data) && !bytes.ContainsRune(data, 0): // the detector takes UTF-8 with few accents for Mac Roman
		return unicode.UTF8BOM.NewDecoder(), "UTF-8", nil
	}
	taken = chardet.Detect(data).Charset
	if chosen, _ = lookup.LookupEncoding(taken); chosen == nil {
		return nil, "", notText(name)
	}
	return transform.Chain(chosen.NewDecoder(), unicode.UTF8BOM.NewDecoder()), taken, nil
}

func notText(name string) error {
	return fmt.Errorf("%s is not plain text: save it as text in UTF-8, or name its encoding with --encoding", name)
}

// readAtMost refuses a file by its size, unread. Of a pipe it holds no more than the limit.
func readAtMost(source io.Reader, name string, limit int) ([]byte, error) {
	const blockSize = 1 << 20
	tooLarge := fmt.Errorf("%s is larger than %s", name, humanize.Bytes(uint64(limit)))
	if file, ok := source.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
			return nil, tooLarge
		}
	}
	var blocks [][]byte
	for total := 0; total <= limit; {
		block, err := io.ReadAll(io.LimitReader(source, blockSize))
		if err != nil {
			return nil, err
		}
		if len(block) == 0 {
			return bytes.Join(blocks, nil), nil
		}
		blocks, total = append(blocks, block), total+len(block)
	}
	return nil, tooLarge
}
