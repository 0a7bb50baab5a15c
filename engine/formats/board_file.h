// A board file's titles and layout.
#ifndef QUBIC_ENGINE_FORMATS_BOARD_FILE_H_
#define QUBIC_ENGINE_FORMATS_BOARD_FILE_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/diagnostic.h"
#include "engine/line_decoder.h"
#include "engine/notation.h"
#include "engine/position.h"

namespace qubic {

struct BoardFile {
  Position position;
  Place end;                   // Its last line.
  bool mover_guessed = false;  // From the counts, for want of a side to move.
};

// Takes the non-blank lines of a file, in bounded memory.
class BoardFileReader {
 public:
  // Without `needs_side`, four rows alone are no near miss.
  BoardFileReader(std::string source, NearMisses near_misses,
                  bool needs_side = true)
      : source_(std::move(source)),
        near_misses_(near_misses),
        needs_side_(needs_side) {}

  void Add(const TextLine& line);
  absl::StatusOr<BoardFile> Finish();

 private:
  bool lenient() const { return near_misses_ == NearMisses::kAccept; }
  Place PlaceOf(const TextLine& line) const {
    return {source_, line.number, 1};
  }
  void DropUnderscoredTitles();
  absl::StatusOr<BoardFile> ReadLayers();
  absl::StatusOr<BoardFile> ReadOneLine();
  absl::Status RefuseLayout(const char* layout) const;
  absl::StatusOr<BoardFile> ReadRows(int row_count) const;

  std::string source_;
  NearMisses near_misses_;
  bool needs_side_;
  std::optional<TextLine> first_title_;
  std::vector<TextLine> lines_;  // From the first that is no title.
  Place end_{source_, 0, 1};
};

}  // namespace qubic

#endif  // QUBIC_ENGINE_FORMATS_BOARD_FILE_H_
