package recipe

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"heldout/harness"
	"heldout/harness/bundle"
	"heldout/harness/table"
	"heldout/leaderboard"
	"heldout/tasks"
)

// Split runs prepare. Like holds the bundle that the choices name, if any.
// It returns the new bundle as a zip, which is nil if the split leaks.
func Split(ctx context.Context, files []File, choices Choices, like fs.FS) (*Outcome, []byte, error) {
	if err := choices.check(); err != nil {
		return nil, nil, err
	}
	dir, err := os.MkdirTemp("", "heldout-recipe-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	w := &workspace{dir: dir}
	request, err := w.request(files, choices, like)
	if err != nil {
		return nil, nil, err
	}
	prepared, err := tasks.Prepare(ctx, request)
	if leak, leaks := errors.AsType[*tasks.LeakError](err); leaks {
		return w.outcome(leak.Split, files, choices), nil, nil
	}
	if err != nil {
		return nil, nil, w.refusal(err)
	}
	made, err := bundle.Open(request.Out)
	if err != nil {
		return nil, nil, err
	}
	var archive bytes.Buffer
	err = made.Archive(&archive)
	return w.outcome(prepared, files, choices), archive.Bytes(), err
}

// workspace is a folder for one run of prepare. No name in it comes from a user.
type workspace struct {
	dir string
	// names holds each path in the folder, followed by what the organiser calls that file.
	names []string
}

func (w *workspace) path(name string) string {
	// With the ending, no path is the start of another.
	path := filepath.Join(w.dir, strconv.Itoa(len(w.names))+".upload")
	w.names = append(w.names, path, name)
	return path
}

func (w *workspace) request(files []File, choices Choices, like fs.FS) (tasks.Request, error) {
	request := tasks.Request{Task: w.path("the task"), Out: w.path("the bundle"), Column: choices.Tags}
	var task bytes.Buffer
	if err := choices.Task().Write(&task); err != nil {
		return request, err
	}
	if err := os.WriteFile(request.Task, task.Bytes(), 0o600); err != nil {
		return request, err
	}
	if choices.Dev > 0 {
		request.Dev = fmt.Sprint(float64(choices.Dev) / 100)
	}
	for _, file := range files {
		path := w.path(file.Name)
		if err := os.WriteFile(path, file.Content, 0o600); err != nil {
			return request, err
		}
		switch {
		case choices.Pool || file.Part == "":
			request.Files = append(request.Files, path)
		case file.Part == harness.Dev:
			request.Dev = path
		default:
			request.Test = path
		}
	}
	request.AllowLeaks = choices.AllowLeaks && !choices.Pool
	if like == nil {
		return request, nil
	}
	request.Like = w.path(choices.Like.Slug)
	return request, os.CopyFS(request.Like, like)
}

func (w *workspace) reword(message string) string {
	return strings.NewReplacer(w.names...).Replace(InFormWords(message))
}

// refusal passes on what is wrong with the files or the choices. A failure of the server's own disk is no refusal.
func (w *workspace) refusal(err error) error {
	if errors.As(err, new(*fs.PathError)) || errors.Is(err, context.Canceled) {
		return err
	}
	problems, listed := errors.AsType[*table.Problems](err)
	if !listed {
		return leaderboard.Refuse(leaderboard.Invalid, "%s", w.reword(err.Error()))
	}
	for i, problem := range problems.List {
		file := w.reword(problem.File)
		problems.List[i].File = file
		problems.List[i].Message = fmt.Sprintf("%s (in %s)", w.reword(problem.Message), file)
	}
	return leaderboard.RefuseFile(problems, "the rows do not fit these choices; change those, or mend the file")
}
