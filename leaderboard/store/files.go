package store

import (
	"context"
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"

	"heldout/leaderboard"
)

// Packed is a file as it is stored.
type Packed struct{ compressed []byte }

var (
	// With these options, neither constructor can fail.
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil,
			zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithZeroFrames(true), zstd.WithWindowSize(1<<19))
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil)
		return decoder
	})
)

// Pack compresses a file, which is best done before its transaction begins.
func Pack(file []byte) Packed { return Packed{packer().EncodeAll(file, make([]byte, 0, len(file)/3))} }

// ErrDamagedFile says that a stored file cannot be unpacked, so that trying again will not help.
var ErrDamagedFile = errors.New("the stored file is damaged")

// File returns a submission's file as it was sent.
func (r Reader) File(ctx context.Context, id string) ([]byte, error) {
	var compressed []byte
	const query = `SELECT f.content FROM submissions s
		JOIN files f ON f.submission_id = COALESCE(NULLIF(s.file_of, ''), s.id) WHERE s.id = $1`
	if _, err := r.one(ctx, query, args{id}, &compressed); err != nil {
		return nil, err
	}
	return unpack(compressed)
}

func unpack(compressed []byte) ([]byte, error) {
	file, err := unpacker().DecodeAll(compressed, nil)
	if err != nil {
		return nil, failed(errors.Join(ErrDamagedFile, err))
	}
	return file, nil
}

// CompetitionFile returns a file that is kept with a competition, or nil.
func (r Reader) CompetitionFile(
	ctx context.Context, c *leaderboard.Competition, name string,
) (content []byte, err error) {
	_, err = r.one(ctx, `SELECT content FROM materials WHERE competition_id = $1 AND name = $2`,
		args{c.ID, name}, &content)
	return content, err
}

// SaveCompetitionFile keeps a file with a competition.
func (tx *Tx) SaveCompetitionFile(ctx context.Context, c *leaderboard.Competition, name string, content []byte) error {
	return tx.exec(ctx, `INSERT INTO materials (competition_id, name, content) VALUES ($1, $2, $3)
		ON CONFLICT (competition_id, name) DO UPDATE SET content = excluded.content`, c.ID, name, content)
}
