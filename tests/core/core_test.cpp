#include <atomic>
#include <numeric>

#include "core/buffer.h"
#include "core/control_groups.h"
#include "core/parallel.h"
#include "core/parse.h"
#include "core/pipeline.h"
#include "support/harness.h"

namespace wordlaws {

TEST_CASE("the random numbers are Philox's") {
  // These are two of the known answers that its authors publish.
  CHECK(Random(0, Purpose::kTest).at(0) ==
        std::array<std::uint64_t, 4>{0x16554d9eca36314c, 0xdb20fe9d672d0fdc, 0xd7e772cee186176b, 0x7e68b68aec7ba23b});
  constexpr std::uint64_t kOnes = ~std::uint64_t{0};
  CHECK(Random(kOnes, Purpose{kOnes}).at(kOnes, kOnes, kOnes, kOnes)[0] == 0x87b092c3013fe90b);
}

TEST_CASE("a quota of processor time limits the cores") {
  const Scratch scratch;
  scratch.out(R"(mkdir -p new/job/step old/cpu/job && echo 0::/job/step >v2 && echo 3:cpu,cpuacct:/job >v1
      echo 250000 100000 >new/job/cpu.max && echo max 100000 >new/job/step/cpu.max
      echo -1 >old/cpu/cpu.cfs_quota_us && echo 100000 | tee old/cpu/{,job/}cpu.cfs_period_us
      echo 50000 >old/cpu/job/cpu.cfs_quota_us)");
  CHECK(processor_quota({scratch.path("v2"), scratch.path("new")}) == 2.5);
  CHECK(processor_quota({scratch.path("v1"), scratch.path("old")}) == 0.5);
  CHECK(std::isinf(processor_quota({scratch.path("v2"), scratch.path("old")})));
}

TEST_CASE("a buffer keeps its values as it grows into mapped memory") {
  Buffer<std::uint32_t> buffer;
  for (std::uint32_t i = 0; i < 2'000'000; ++i) buffer.push_back(i);
  CHECK(std::accumulate(buffer.begin(), buffer.end(), std::uint64_t{0}) == 1'999'999'000'000);
  buffer.drop_front(5);
  CHECK(buffer[0] == 5);
}

TEST_CASE("the parallel loop runs each task once and reports the first failure", "[threads]") {
  set_thread_count(GENERATE(1, 2, 16));
  for (std::size_t count = 0; count < 200; ++count) {
    std::atomic<std::size_t> sum = 0;
    parallel_for(count, [&](std::size_t i) { parallel_for(2, [&](std::size_t) { sum += i + 1; }); });
    REQUIRE(sum == count * (count + 1));
  }
  const auto task = [](std::size_t i) {
    if (i >= 7) throw Error(std::to_string(i));
  };
  CHECK_THROWS_WITH(parallel_for(100, task), "7");
}

// With more threads than cores, the caller is sometimes put off its core just as it hands out the tasks.
TEST_CASE("a loop ends even if the workers finish it before its caller looks", "[threads]") {
  set_thread_count(8);
  std::atomic<std::size_t> calls = 0;
  for (std::size_t loop = 0; loop < 2'100'000; ++loop) parallel_for(2 + loop % 7, [&](std::size_t) { ++calls; });
  CHECK(calls == 5 * 2'100'000);
}

TEST_CASE("a pipeline commits in order up to the block that fails", "[threads]") {
  set_thread_count(GENERATE(1, 2, 16));
  const int failing_stage = GENERATE(0, 1, 2);
  const auto pass = [&](int stage, int block) {
    if (stage == failing_stage && block >= 500) throw Error(std::to_string(block));
  };
  int next = 0;
  std::vector<int> committed, expected(500);
  std::iota(expected.begin(), expected.end(), 0);
  const auto produce = [&](int& block) { return pass(0, block = next++), true; };
  const auto commit = [&](int& block) { pass(2, block), committed.push_back(block); };
  CHECK_THROWS_WITH(run_pipeline<int>(produce, [&](int& block) { pass(1, block); }, commit), "500");
  CHECK(committed == expected);
}

TEST_CASE("counts are decimal and 64-bit") {
  CHECK(parse_count("010") == 10);
  CHECK(parse_count("2.5e3") == 2500);
  CHECK(parse_count("18446744073709551615") == kNoLimit);
  for (const char* bad : {"-1", "1.5", "", "nan", "0x10", "1e30", "18446744073709551616", "1,000", "1 "}) {
    CHECK_THROWS_AS(parse_count(bad), UsageError);
  }
}

TEST_CASE("reals and ranges and fractions are checked") {
  CHECK(parse_real("+1e-3") == 0.001);
  for (const char* bad : {"nan", "inf", "0,5", "+-1", "1e999"}) CHECK_THROWS_AS(parse_real(bad), UsageError);
  CHECK(parse_range("10:1e3").to == 1000);
  CHECK_FALSE(parse_range("10:").to);
  for (const char* bad : {":", "5", "5:5", "0:9", "9:1", "1:2:3"}) CHECK_THROWS_AS(parse_range(bad), UsageError);
  CHECK(parse_fraction("0.29").of(100) == 29);  // in floating point, 0.29 × 100 is below 29
  CHECK(parse_fraction("1/16").of(kNoLimit) == kNoLimit / 16);
  for (const char* bad : {"0", "1", "16", "1/0", "3/2", "-0.1"}) CHECK_THROWS_AS(parse_fraction(bad), UsageError);
}

}  // namespace wordlaws
