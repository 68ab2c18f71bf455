// The compiled half of the Python module. Each function takes the options of its program, and returns its notes last.
#include <fmt/format.h>
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <numeric>

#include "call.h"
#include "cli/corpus_options.h"
#include "cli/dump_options.h"
#include "cli/generator.h"
#include "cli/settings_options.h"
#include "cli/study_options.h"
#include "cli/tail_options.h"
#include "items.h"
#include "language/dumps/given_arrays.h"
#include "report/plot/draw.h"
#include "report/study_report.h"

namespace wordlaws {
namespace {

namespace py = pybind11;
using Keywords = Command::Keywords;
using Notes = std::vector<std::string>;
using Doubles = py::array_t<double, py::array::c_style | py::array::forcecast>;

// A note may quote a file's name, which need not be UTF-8.
py::list as_bytes(const Notes& notes) {
  py::list list;
  for (const std::string& note : notes) list.append(py::bytes(note));
  return list;
}

Array array_of(const Doubles& values) {
  return {{values.shape(), values.shape() + values.ndim()}, {values.data(), values.data() + values.size()}};
}

py::tuple tokenize(const std::vector<std::string>& paths, const Keywords& keywords) {
  std::string tokens;
  Notes notes;
  call_library(
      [&] {
        Command command("tokenize", "");
        CorpusOptions options;
        add_text_input(command, options.input);
        add_corpus_options(command, options);
        options.input.paths = paths;
        command.take(keywords);
        write_tokens(options, [&](std::string_view piece) { tokens += piece; });
      },
      notes);
  return py::make_tuple(py::str(tokens), as_bytes(notes));
}

// It keeps a study, so that its figure is drawn only when it is asked for.
class Laws {
 public:
  Laws(const std::vector<std::string>& paths, const Keywords& keywords, const std::vector<std::string>& outputs) {
    call_library(
        [&] {
          request_.study.corpus.input.paths = paths;
          request_.output.summary = true;
          request_.output.plot = "figure.svg";  // The options of a figure always have an effect here.
          command_.take(keywords);
          study_ = request_.run();
          if (study_.texts.empty()) throw Error(study_.faults.front());
          for (const std::string& fault : study_.faults) note(fault);
          summary_ = report().summary().json().dump();
        },
        notes_, outputs);
    page_.title = request_.output.title;
    page_.command_line = {"wordlaws"};
    page_.command_line.insert(page_.command_line.end(), paths.begin(), paths.end());
    for (const auto& [name, value] : keywords) {
      if (value != "false")
        page_.command_line.push_back(value == "true" ? "--" + name : fmt::format("--{}={}", name, value));
    }
  }

  py::tuple summary() const { return py::make_tuple(summary_, as_bytes(notes_)); }

  // Returns, for each text, the x and y of each law that it has.
  py::list curves() const {
    py::list texts;
    for (const TextStudy& text : study_.texts) {
      py::dict by_law;
      for (std::size_t law = 0; law < text.measured.curves.size(); ++law) {
        const Curve& curve = text.measured.curves[law];
        std::vector<std::uint64_t> x =
            curve.style->density > 0 ? std::vector<std::uint64_t>(curve.last) : log_grid(curve.last);
        if (curve.style->density > 0) std::iota(x.begin(), x.end(), 1);
        std::vector<double> y(x.size());
        std::transform(x.begin(), x.end(), y.begin(), [&](std::uint64_t at) { return curve.at(at).value_or(NAN); });
        const auto size = static_cast<py::ssize_t>(x.size());
        if (size > 0)
          by_law[py::str(std::string(laws()[law]->key_stems[0]))] =
              py::make_tuple(py::array(size, x.data()), py::array(size, y.data()));
      }
      texts.append(by_law);
    }
    return texts;
  }

  // Returns what a file of this name should hold: the page, or a figure.
  py::bytes render(const std::string& name) const {
    std::string content;
    Notes unused;
    call_library(
        [&] {
          content =
              name.ends_with(".html") ? report().page() : render_for(styled(report().figure(), request_.output), name);
        },
        unused);
    return content;
  }

 private:
  Report report() const { return study_report(study_, request_.study.has_rows(), request_.figure, page_); }

  Command command_{"wordlaws", ""};
  StudyRequest request_{command_};
  PageOptions page_;
  Study study_;
  std::string summary_;
  Notes notes_;
};

py::tuple powerfit(const Doubles& values, const Keywords& keywords) {
  NumberSeries series{"the values", {}};
  series.values.append({values.data(), static_cast<std::size_t>(values.size())});
  std::string summary;
  Notes notes;
  call_library(
      [&] {
        Command command("powerfit", "");
        TailOptions options;
        add_tail_options(command, options);
        command.take(keywords);
        summary = study_tail(std::move(series), options).summary.json().dump();
      },
      notes);
  return py::make_tuple(summary, as_bytes(notes));
}

py::array generate(const std::string& process, const Keywords& keywords) {
  auto words = std::make_unique<Buffer<std::uint32_t>>();
  Notes unused;
  call_library(
      [&] {
        constexpr std::uint64_t kPiece = 1 << 20;
        Command command(process, "");
        ProcessOptions options{
            static_cast<ProcessKind>(parse_choice(process, std::span(NullModel::kNames).subspan(NullModel::kSimon)))};
        std::uint64_t length = 0;
        add_process_options(command, options, length);
        command.take(keywords);
        words->resize(length);
        Process generator(options);
        for (std::uint64_t done = 0; done < length; done += kPiece) {
          throw_if_cancelled();
          const std::span piece(words->data() + done, std::min(kPiece, length - done));
          generator.generate(piece);
          for (std::uint32_t& word : piece) ++word;
        }
      },
      unused);
  const Buffer<std::uint32_t>* const kept = words.release();
  return py::array(static_cast<py::ssize_t>(kept->size()), kept->data(),
                   py::capsule(kept, [](void* owned) { delete static_cast<Buffer<std::uint32_t>*>(owned); }));
}

py::tuple score(const Doubles& messages, const std::optional<Doubles>& meanings, const Keywords& keywords) {
  Array symbols = array_of(messages);
  const Array values = meanings ? array_of(*meanings) : Array();
  std::string summary;
  Notes notes;
  call_library(
      [&] {
        Command command("msgstats", "");
        ScoreOptions options;
        add_score_options(command, options);
        command.take(keywords);
        const Dump dump =
            std::move(settle_dumps(dump_of_arrays(std::move(symbols), values), "the messages", options.dump)[0]);
        summary = ScoredLanguage(dump, options).summary.json().dump();
      },
      notes);
  return py::make_tuple(summary, as_bytes(notes));
}

py::tuple train_game(const Keywords& keywords) {
  std::string language, log, summary;
  Notes notes;
  call_library(
      [&] {
        Command command("ecgame-train", "");
        SettingsRequest request;
        RunOptions options;
        add_settings_options(command, request);
        add_run_options(command, options);
        command.take(keywords);
        TrainedRun run = train(request, options);
        write_table(language_table(run.language), TableFormat::kJsonl,
                    [&](std::string_view rows) { language += rows; });
        log = Json(run.log).dump();
        summary =
            ScoredLanguage({std::move(run.language), "language table", "stated", run.log.back()["step"].count()}, {})
                .summary.json()
                .dump();
      },
      notes);
  return py::make_tuple(summary, language, log, as_bytes(notes));
}

}  // namespace
}  // namespace wordlaws

PYBIND11_MODULE(_core, module) {  // NOLINT: the macro is pybind11's.
  using namespace wordlaws;
  const auto& error = py::register_exception<Error>(module, "Error", PyExc_ValueError);
  py::register_exception<UsageError>(module, "UsageError", error.ptr());
  module.attr("version") = WORDLAWS_VERSION;
  module.def("tokenize", tokenize)
      .def("powerfit", powerfit)
      .def("generate", generate)
      .def("score", score)
      .def("train", train_game)
      .def("write_token_list", write_token_list)
      .def("write_record_list", write_record_list);
  py::class_<Laws>(module, "Laws")
      .def(py::init<const std::vector<std::string>&, const Keywords&, const std::vector<std::string>&>())
      .def("summary", &Laws::summary)
      .def("curves", &Laws::curves)
      .def("render", &Laws::render);
}
