// Conversion between encodings, by iconv.
#ifndef QUBIC_ENGINE_READING_TRANSCODER_H_
#define QUBIC_ENGINE_READING_TRANSCODER_H_

#include <iconv.h>

#include <string>
#include <string_view>

namespace qubic {

class Transcoder {
 public:
  // Both encodings must be stateless, so a wide one names its byte order.
  Transcoder(const char* from, const char* to);
  Transcoder(const Transcoder&) = delete;
  Transcoder& operator=(const Transcoder&) = delete;
  ~Transcoder();

  // Moves whole characters from the front of `bytes` to the end of `converted`.
  // False if it stopped at an invalid one, and not for want of bytes.
  bool Convert(std::string_view& bytes, std::string& converted);

 private:
  iconv_t descriptor_;
};

}  // namespace qubic

#endif  // QUBIC_ENGINE_READING_TRANSCODER_H_
