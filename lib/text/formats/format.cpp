#include "text/formats/format.h"

namespace wordlaws {

std::span<const Format* const> formats() {
  static const std::array all{
      &text_format(),   &gutenberg_format(), &aozora_format(), &chat_format(), &conllu_format(), &lisp_format(),
      &code_format(),   &midi_format(),      &jsonl_format(),  &json_format(), &counts_format(), &vertical_format(),
      &tagged_format(), &tsv_format(),       &csv_format(),    &html_format(), &xml_format(),    &epub_format(),
      &srt_format(),    &vtt_format(),       &ids_format(),    &u16_format(),  &u32_format()};
  return all;
}

}  // namespace wordlaws
