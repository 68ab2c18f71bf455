#include "corpus/manifest.h"

#include <filesystem>
#include <set>

#include "io/binary.h"
#include "io/encoding.h"
#include "io/table_reader.h"

namespace wordlaws {

std::vector<TextGroup> read_manifest(const std::string& path, const std::string& by,
                                     const std::function<bool(std::string_view)>& is_reserved) {
  Stream stream = open_text(path, "").stream;
  refuse_binary(stream);
  TableReader table(stream);
  table.pass_titles(std::array<std::string_view, 1>{"path"});
  if (table.next()) table.take_header();
  const auto file = table.column("path"), group = table.column(by.empty() ? "group" : by),
             encoding = table.column("encoding");
  if (!file) throw table.fault("the header has no column called path; it may also have group, encoding and others");
  if (!group && !by.empty())
    throw table.fault("the header has no column called " + in_quotes(by) + ", which --by names");
  std::set<std::string_view> taken;
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < table.header().size(); ++i) {
    const std::string& name = table.header()[i];
    if (i == file || i == group || i == table.column("group") || i == encoding || name.empty()) continue;
    if (is_reserved(name) || !taken.insert(name).second)
      throw table.fault("the results have a column " + in_quotes(name) + " too; rename yours");
    others.push_back(i);
  }

  std::vector<TextGroup> groups;
  std::map<std::string, std::size_t> places;
  std::set<std::tuple<std::size_t, std::size_t, std::string>> seen;  // It holds a group, a column and a value.
  while (table.next()) {
    const auto& fields = table.fields();
    if (fields[*file].empty() || (group && fields[*group].empty())) throw table.fault("a row has no path or no group");
    const auto [place, is_new] = places.try_emplace(fields[group.value_or(*file)], groups.size());
    if (is_new) groups.push_back({place->first, {}});
    TextGroup& text = groups[place->second];
    const std::string& full = text.paths.emplace_back(std::filesystem::path(path).parent_path() / fields[*file]);
    if (!seen.emplace(place->second, *file, full).second)
      throw table.fault(in_quotes(fields[*file]) + " is listed twice");
    if (encoding && !fields[*encoding].empty()) {
      if (!is_known_encoding(fields[*encoding]))
        throw table.fault("the encoding " + in_quotes(fields[*encoding]) + " is unknown");
      text.encodings[full] = fields[*encoding];
    }
    // Where a group's rows differ, all their values are kept.
    for (std::size_t i = 0; i < others.size(); ++i) {
      const std::string& value = fields[others[i]];
      if (is_new) text.carried.emplace_back(table.header()[others[i]], "");
      std::string& known = text.carried[i].second;
      if (!value.empty() && seen.emplace(place->second, others[i], value).second)
        known += (known.empty() ? "" : "; ") + value;
    }
  }
  if (groups.empty()) throw table.fault("the manifest lists no files");
  return groups;
}

std::vector<std::string> read_path_list(const std::string& path) {
  Stream stream = open_text(path, "").stream;
  LineReader lines(stream);
  std::vector<std::string> paths;
  while (const auto line = lines.next()) {
    if (!line->empty()) paths.emplace_back(*line);
  }
  if (paths.empty()) throw Error(stream.name() + ": it lists no files");
  return paths;
}

}  // namespace wordlaws
