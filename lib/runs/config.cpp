#include "runs/config.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/context.h"
#include "core/parse.h"
#include "io/encoding.h"
#include "io/lines.h"

namespace wordlaws {
namespace {

void apply_preset(const std::string& name, Settings& settings) {
  std::vector<std::string_view> names;
  for (const Preset& preset : presets()) names.push_back(preset.name);
  try {
    Stream text = memory_stream(name, std::string(presets()[parse_choice(name, names)].text));
    apply_config(text, settings);
  } catch (const UsageError& error) {
    throw UsageError(std::string("--preset: ") + error.what());
  }
}

}  // namespace

std::string config_text(const Settings& settings) {
  std::string text;
  for (const SettingField& field : setting_fields()) {
    if (field.role != SettingField::kShorthand) text += fmt::format("{} = {}\n", field.name, field.print(settings));
  }
  return text;
}

void apply_config(Stream& text, Settings& settings) {
  LineReader lines(text);
  while (const auto line = lines.next()) {
    // A # within a value, such as a path, begins no comment.
    const std::string_view content = trimmed(line->substr(0, std::min(line->find(" #"), line->find("\t#"))));
    if (content.empty() || content.starts_with('#')) continue;
    try {
      const std::size_t equals = content.find('=');
      if (equals == std::string_view::npos) throw UsageError(in_quotes(content) + " is not NAME = VALUE");
      std::string_view value = trimmed(content.substr(equals + 1));
      if (value.size() > 1 && value.starts_with('"') && value.ends_with('"')) value = value.substr(1, value.size() - 2);
      setting_field(trimmed(content.substr(0, equals))).parse(settings, value);
    } catch (const UsageError& error) {
      throw UsageError(lines.fault(error.what()).what());
    }
  }
}

Settings settings_from(const std::string& name, const std::string& text) {
  Settings settings;
  Stream stream = memory_stream(name, text);
  apply_config(stream, settings);
  settle(settings);
  return settings;
}

std::string preset_list() {
  std::string list = "Presets:\n";
  for (const auto& [name, text] : presets()) list += fmt::format("  {:<26}{}\n", name, split(text, '\n')[0].substr(2));
  return list;
}

bool SettingsRequest::describes_game() const {
  return !preset.empty() || !config.empty() || std::any_of(options.begin(), options.end(), [](const auto& option) {
    const SettingField::Role role = setting_field(option.first).role;
    return role == SettingField::kGame || role == SettingField::kShorthand;
  });
}

Settings SettingsRequest::resolve(const std::optional<Settings>& resumed) const {
  Settings settings = resumed.value_or(Settings());
  if (!resumed && !describes_game()) {
    note("no option describes a game, so this is --preset abbreviation");
    apply_preset("abbreviation", settings);
  }
  if (!preset.empty()) apply_preset(preset, settings);
  if (!config.empty()) {
    TextStream file = open_text(config, "");
    apply_config(file.stream, settings);
  }
  for (const auto& [name, value] : options) setting_field(name).parse(settings, value);
  for (const auto& [name, value] : options) {
    const SettingField& field = setting_field(name);
    if (field.applies != nullptr && !field.applies(settings))
      throw UsageError(fmt::format("--{} has no effect {}", name, field.otherwise));
  }
  settle(settings);
  return settings;
}

}  // namespace wordlaws
