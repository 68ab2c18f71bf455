#include "corpus/count_table.h"

#include "core/parse.h"
#include "io/encoding.h"
#include "io/line_filter.h"
#include "io/table_reader.h"

namespace wordlaws {

Corpus merge_count_tables(const std::vector<std::string>& paths) {
  const auto vocabulary = std::make_shared<Vocabulary>();
  Corpus corpus = corpus_of(Input{paths, nullptr}.name(), vocabulary);
  for (const std::string& path : paths) {
    Stream stream = open_text(path, "").stream;
    if (stream.peek(1) == "{") stream = table_from_json_lines(stream);
    TableReader table(stream, /*quoted_tsv=*/false);
    if (!table.next() || !table.fields_are(kCountColumns))
      throw table.fault("--merge needs tables of rankfreq, with the columns rank, count and token");
    table.take_header();
    std::vector<std::uint64_t> counts;
    Bytes tokens;
    for (std::uint64_t rank = 1; table.next(); ++rank) {
      if (table.fields_are(kCountColumns)) {  // Tables may be joined.
        rank = 0;
        continue;
      }
      try {
        // JSON Lines have no header between them.
        if (table.fields()[0] == "1") rank = 1;
        if (parse_count(table.fields()[0]) != rank || table.text(2).empty() || table.text(2) == "\uFEFF")
          throw UsageError("a row is missing or cut short");
        counts.push_back(parse_count(table.fields()[1], 1));
      } catch (const UsageError& error) {
        throw table.fault(error.what());
      }
      append_token(tokens, table.text(2));
    }
    std::size_t next = 0;
    vocabulary->read(
        {{stream.name()},
         [&](const std::string& file) { return OpenFile{memory_stream(file, std::string(tokens.view()))}; }},
        [&](std::span<const TypeId> ids) {
          for (const TypeId id : ids) corpus.census.add_count(id, counts[next++]);
        });
  }
  if (corpus.census.tokens() == 0) throw Error(corpus.name + ": the tables have no rows");
  return corpus;
}

}  // namespace wordlaws
