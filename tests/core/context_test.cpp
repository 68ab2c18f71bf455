// Callers of the library, each with a context of its own.
#include "core/context.h"

#include <future>
#include <mutex>

#include "core/parallel.h"
#include "laws/study.h"
#include "runs/train.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

class Notes final : public Listener {
 public:
  void note(std::string_view message) override {
    const std::lock_guard lock(mutex_);
    text_ += fmt::format("{}\n", message);
  }
  void progress(const std::function<std::string()>& /*describe*/) override {}
  void end_progress() override {}

  const std::string& text() const { return text_; }

 private:
  std::mutex mutex_;
  std::string text_;
};

struct Answer {
  std::string result, notes;
  bool operator==(const Answer&) const = default;
};

Answer answer_of(const std::function<std::string()>& work, std::size_t threads) {
  Notes notes;
  Context context(&notes);
  context.set_threads(threads);
  const Context::Scope scope(context);
  std::string result = work();
  return {std::move(result), notes.text()};
}

std::string laws_of(const std::string& path) {
  StudyOptions options;
  options.corpus.input.paths = {path};
  options.corpus.first = 100'000;
  options.nulls.emplace_back("shuffle");
  options.replicates = 4;
  TextStudy study = std::move(study_texts(options).texts[0]);
  return std::move(study.measured.summary).json().dump() + study.controls[0].json().dump();
}

std::string final_accuracy() {
  const SettingsRequest request{
      .preset = "",
      .config = "",
      .options = {{"space", "zipf:50"}, {"alphabet", "2"}, {"steps", "20"}, {"hidden", "16"}}};
  return train(request, {}).log.back()["train_accuracy"].dump();
}

}  // namespace

TEST_CASE("callers that work at once each get their own results and notes", "[threads]") {
  const std::vector<std::function<std::string()>> jobs{[] { return laws_of(SOURCE_DIR "/data/kjv.txt.gz"); },
                                                       [] { return laws_of(SOURCE_DIR "/README.md"); }, final_accuracy,
                                                       final_accuracy};
  std::vector<std::future<Answer>> together;
  together.reserve(jobs.size());
  for (const auto& job : jobs) together.push_back(std::async(std::launch::async, answer_of, job, 3));
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const Answer answer = together[i].get();
    CHECK(answer == answer_of(jobs[i], 1));
    // Only the game has a remark to make: it has fewer messages than meanings.
    CHECK((answer.notes.contains("meanings")) == (i >= 2));
  }
}

TEST_CASE("cancelling ends a context's work and no other's", "[threads]") {
  Context context;
  context.set_threads(GENERATE(1, 4));
  std::atomic<std::size_t> calls = 0;
  const auto cancel_at_ten = [&](std::size_t /*i*/) {
    if (++calls == 10) context.set_cancelled(true);
  };
  {
    const Context::Scope scope(context);
    CHECK_THROWS_AS(parallel_for(1'000'000, cancel_at_ten), Cancelled);
    CHECK(calls < 1'000'000);
    CHECK_THROWS_AS(laws_of(SOURCE_DIR "/data/kjv.txt.gz"), Cancelled);
    CHECK_THROWS_AS(final_accuracy(), Cancelled);
  }
  CHECK_NOTHROW(parallel_for(100, cancel_at_ten));

  const Context::Scope scope(context);
  context.set_cancelled(false);
  calls = 10;
  parallel_for(100, cancel_at_ten);
  CHECK(calls == 110);
}

}  // namespace wordlaws
