#include "text/formats/format.h"

namespace wordlaws {

using FormatMaker = const Format&();
FormatMaker gutenberg_format, aozora_format, chat_format, conllu_format, lisp_format, code_format, midi_format;

std::span<const Format* const> formats() {
  static const std::array all{&text_format(),   &gutenberg_format(), &aozora_format(), &chat_format(),
                              &conllu_format(), &lisp_format(),      &code_format(),   &midi_format()};
  return all;
}

}  // namespace wordlaws
