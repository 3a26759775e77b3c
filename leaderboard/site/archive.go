package site

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/klauspost/compress/zip"

	"heldout/harness/bundle"
	"heldout/leaderboard"
	"heldout/leaderboard/display"
	"heldout/leaderboard/store"
)

// archive writes official/, with the entry that counted for each team, all/, a list of all, and the labels in use.
// The official files start with their rank, so that heldout table breaks ties as the board did.
// Each track has a folder of its own there.
func (o Organiser) archive(ctx context.Context, w io.Writer, view View, board leaderboard.Board) error {
	reviewed, err := o.Review(ctx, view)
	if err != nil {
		return err
	}
	boards, err := view.countedBoards(ctx, board.Phase, board.Split)
	if err != nil {
		return err
	}
	official := map[string]string{}
	for _, board := range boards {
		folder := path.Join("official", leaderboard.Slug(board.Track))
		for _, place := range board.Entries {
			official[place.Entry.ID] = fmt.Sprintf("%s/%0*d-", folder, len(strconv.Itoa(board.Teams)), place.Rank)
		}
	}
	archive := zip.NewWriter(w)
	for i, sub := range reviewed {
		team := cmp.Or(leaderboard.Slug(sub.Team), "team")
		ending := endingOf(sub.File)
		start := official[sub.ID]
		reviewed[i].Counted = start != ""
		content, err := o.site.store.File(ctx, sub.ID)
		if err == nil && view.Code != nil && sub.Baseline == "" {
			// The code stands beside its predictions, which take the place of a submitted file.
			if err := addToZip(archive, content, sub.At, path.Join("all", team, sub.ID+".zip")); err != nil {
				return err
			}
			ending = ".csv"
			content, err = o.site.store.PredictionFile(ctx, sub.ID)
		}
		names := []string{path.Join("all", team, sub.ID+ending)}
		if start != "" {
			names = append(names, start+team+ending)
		}
		if errors.Is(err, store.ErrDamagedFile) {
			reviewed[i].Flags = append(reviewed[i].Flags, "not in this archive, as "+store.ErrDamagedFile.Error())
			continue
		}
		if err != nil {
			return err
		}
		if err := addToZip(archive, content, sub.At, names...); err != nil {
			return err
		}
	}
	if err := o.addLabels(ctx, archive, view); err != nil {
		return err
	}
	var list bytes.Buffer
	if err := display.Review(reviewed).Write(&list, "csv"); err != nil {
		return err
	}
	if err := addToZip(archive, list.Bytes(), time.Time{}, "submissions.csv"); err != nil {
		return err
	}
	return archive.Close()
}

func (o Organiser) addLabels(ctx context.Context, archive *zip.Writer, view View) error {
	data, err := o.site.dataOf(ctx, view.hosted)
	if err != nil {
		return err
	}
	for _, phase := range view.Phases {
		file, err := createInZip(archive, bundle.SolutionFile(phase.Part), phase.Corrected)
		if err != nil {
			return err
		}
		if err := data.phases[phase.Part].solution.WriteCSV(file); err != nil {
			return err
		}
	}
	return nil
}

func createInZip(archive *zip.Writer, name string, modified time.Time) (io.Writer, error) {
	return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
}

// addToZip stores the content under each of the names.
func addToZip(archive *zip.Writer, content []byte, modified time.Time, names ...string) error {
	for _, name := range names {
		file, err := createInZip(archive, name, modified)
		if err != nil {
			return err
		}
		if _, err := file.Write(content); err != nil {
			return err
		}
	}
	return nil
}

// endingOf keeps only an ending that is known to be a table's, so that no upload is unpacked as a program.
func endingOf(name string) string {
	ending := "." + leaderboard.Slug(path.Ext(name))
	if slices.Contains([]string{".csv", ".tsv", ".jsonl", ".parquet", ".xlsx", ".gz", ".zip"}, ending) {
		return ending
	}
	return ".txt"
}
