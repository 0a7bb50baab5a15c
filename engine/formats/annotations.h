// The [Tag "text"] pairs and {comments} of a game written as chess games are.
#ifndef QUBIC_ENGINE_FORMATS_ANNOTATIONS_H_
#define QUBIC_ENGINE_FORMATS_ANNOTATIONS_H_

#include <functional>
#include <optional>
#include <string_view>

#include "engine/diagnostic.h"
#include "engine/line_decoder.h"

namespace qubic {

// Views into a line.
struct Tag {
  std::string_view name;
  std::string_view value;

  // Whether it gives the starting position, as [FEN "..."] does.
  bool IsStart() const;
};

// Takes the lines of a file in order, since a comment may span several.
class AnnotationFilter {
 public:
  // Without `comments`, braces are left as they are.
  explicit AnnotationFilter(bool comments = true) : comments_(comments) {}

  // `line` with a space for each character of an annotation, so that columns
  // stay the same.
  TextLine Blanked(
      const TextLine& line,
      const std::function<void(const Tag&)>& visit = [](const Tag&) {});

  // Where the comment began that is still open. The place has no source.
  std::optional<Place> open_comment() const;

 private:
  bool comments_;
  int depth_ = 0;
  Place opened_;
};

}  // namespace qubic

#endif  // QUBIC_ENGINE_FORMATS_ANNOTATIONS_H_
