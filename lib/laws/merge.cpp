// Adding up the tables of a corpus's shards.
#include "core/parse.h"
#include "io/encoding.h"
#include "io/line_filter.h"
#include "laws/census.h"

namespace wordlaws {

CountedText::CountedText(const std::vector<std::string>& tables)
    : name(Input{tables, nullptr}.name()), census(Census::kCounts) {
  const std::vector<std::string> header{"rank", "count", "token"};
  for (const std::string& path : tables) {
    Stream stream = open_text(path, "").stream;
    if (stream.peek(1) == "{") stream = table_from_json_lines(stream);
    RecordReader table(stream, /*quoted_tsv=*/false);
    if (!table.next() || table.fields() != header)
      throw table.fault("--merge needs tables of rankfreq, with the columns rank, count and token");
    table.take_header();
    std::vector<std::uint64_t> counts;
    Bytes tokens;
    for (std::uint64_t rank = 1; table.next(); ++rank) {
      if (table.fields() == header) {  // tables may be joined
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
    vocabulary.read(
        {{stream.name()},
         [&](const std::string& file) { return OpenFile{memory_stream(file, std::string(tokens.view()))}; }},
        [&](std::span<const TypeId> ids) {
          for (const TypeId id : ids) census.add_count(id, counts[next++]);
        });
  }
  if (census.tokens() == 0) throw Error(name + ": the tables have no rows");
}

}  // namespace wordlaws
