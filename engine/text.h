// Text as editors save it: lines, characters and words.
#ifndef QUBIC_ENGINE_TEXT_H_
#define QUBIC_ENGINE_TEXT_H_

#include "engine/characters.h"
#include "engine/line_decoder.h"
#include "engine/words.h"

#endif  // QUBIC_ENGINE_TEXT_H_
