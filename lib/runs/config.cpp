#include "runs/config.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/context.h"
#include "core/parse.h"
#include "io/encoding.h"
#include "io/lines.h"
#include "runs/stored_agents.h"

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

// A # begins a comment only after a blank, and never within a quoted value.
std::string_view without_comment(std::string_view line) {
  const std::size_t value = line.find_first_not_of("= \t", line.find('='));
  const std::size_t from = value != std::string_view::npos && line[value] == '"' ? line.rfind('"') : 0;
  return trimmed(line.substr(0, std::min(line.find(" #", from), line.find("\t#", from))));
}

}  // namespace

std::string config_text(const Settings& settings) {
  std::string text;
  for (const SettingField& field : setting_fields()) {
    if (field.role == SettingField::kShorthand) continue;
    const std::string value = field.print(settings);
    const bool needs_quotes = value.contains('#') || value.contains('"') || trimmed(value) != value;
    text += fmt::format("{0} = {2}{1}{2}\n", field.name, value, needs_quotes ? "\"" : "");
  }
  return text;
}

void apply_config(Stream& text, Settings& settings) {
  LineReader lines(text);
  while (const auto line = lines.next()) {
    const std::string_view content = without_comment(*line);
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
  const auto is_space_option = [](const auto& option) { return option.first == "space"; };
  if (!resumed && preset.empty() && config.empty() && std::none_of(options.begin(), options.end(), is_space_option)) {
    const auto source = std::find_if(options.begin(), options.end(), [](const auto& option) {
      return option.first == "sender-from" || option.first == "receiver-from";
    });
    const std::optional<Settings> inherited =
        source != options.end() ? settings_to_inherit(source->second) : std::nullopt;
    settings = inherited.value_or(settings);
    if (!inherited) {
      note("with no --space, --preset or --config, the game is --preset abbreviation");
      apply_preset("abbreviation", settings);
    }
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
