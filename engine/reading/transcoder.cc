#include "engine/reading/transcoder.h"

#include <cerrno>
#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>

namespace qubic {

Transcoder::Transcoder(const char* from, const char* to)
    : descriptor_(iconv_open(to, from)) {
  if (reinterpret_cast<intptr_t>(descriptor_) == -1) {
    throw std::system_error(errno, std::generic_category(),
                            std::string("cannot decode ") + from);
  }
}

Transcoder::~Transcoder() { iconv_close(descriptor_); }

bool Transcoder::Convert(std::string_view& bytes, std::string& converted) {
  while (!bytes.empty()) {
    char buffer[4096];
    char* in = const_cast<char*>(bytes.data());
    char* out = buffer;
    size_t left = bytes.size();
    size_t room = sizeof buffer;
    const bool stopped =
        iconv(descriptor_, &in, &left, &out, &room) == static_cast<size_t>(-1);
    const int cause = errno;
    converted.append(buffer, out);
    bytes.remove_prefix(bytes.size() - left);
    if (stopped && cause != E2BIG) return cause == EINVAL;
  }
  return true;
}

}  // namespace qubic
