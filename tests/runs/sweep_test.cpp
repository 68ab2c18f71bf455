// Many runs: --seeds, and the recipes of wordlaws-cluster(7).
#include "support/harness.h"

namespace wordlaws {
namespace {

const std::string kSweep = "ecgame-train --space attributes:2,4 --hidden 12 --embedding 4 --batch 40 --max-length 4 ";

std::string checkpoints(const Scratch& scratch, const std::string& folder) {
  return scratch.out("cd " + folder + " && cksum */checkpoint.safetensors */language.tsv");
}

}  // namespace

TEST_CASE("each of many seeds gives the run that it gives alone", "[threads]") {
  const Scratch scratch;
  scratch.out("for s in 1 2 3 7 9; do " + kSweep + "--steps 30 --seed $s --out alone/seed-$s; done");
  for (const std::string threads : {"1", "2", "5"}) {
    CHECK(scratch.out(kSweep + fmt::format("--steps 30 --seeds 7,1-3,9,2 --threads {0} --out {0}", threads)).empty());
    CHECK(checkpoints(scratch, threads) == checkpoints(scratch, "alone"));
  }
  CHECK(scratch.json("msgstats 5")["groups"].array().at(0)["runs"].count() == 5);
}

TEST_CASE("a sweep finishes only what is unfinished") {
  const Scratch scratch;
  scratch.out(kSweep + "--steps 30 --seeds 1-4 --out whole && " + kSweep + "--steps 30 --seeds 1 --out parts && " +
              kSweep + "--steps 7 --seeds 2 --out parts && touch -d 2001-01-01 parts/seed-1/*");
  scratch.out("ecgame-train --seeds 1-4 --out parts");
  CHECK(checkpoints(scratch, "parts") == checkpoints(scratch, "whole"));
  CHECK(scratch.out("find parts/seed-1/* -newermt 2001-01-02").empty());

  // A damaged run is reported, and does not hold up the rest.
  scratch.out("truncate -s 99 parts/seed-2/checkpoint.safetensors");
  scratch.out("ln -s seed-0 parts/seed-0");
  scratch.fails("ecgame-train --seeds 0-5 --out parts", 1, "2 of the 6 runs in parts failed");
  scratch.out("test -s parts/seed-5/language.tsv");
  scratch.fails(kSweep + "--steps 30 --hidden 13 --seeds 1-2 --out whole", 1, "2 of the 2 runs");
}

TEST_CASE("processes that share a sweep each wait for all of it") {
  const Scratch scratch;
  const std::string train = kSweep + "--steps 200 --seeds 1-6 ";
  scratch.out(train + "--out alone; for i in 1 2 3; do (" + train +
              "--out shared && ls shared/*/language.tsv | wc -l >count$i) & done; wait");
  CHECK(scratch.out("cat count?") == "6\n6\n6\n");
  CHECK(checkpoints(scratch, "shared") == checkpoints(scratch, "alone"));
}

TEST_CASE("a signal saves every run of a sweep", "[threads]") {
  const Scratch scratch;
  const auto [signal, status] =
      GENERATE(std::pair<std::string, int>{"TERM", 143}, std::pair<std::string, int>{"HUP", 129});
  const Outcome outcome =
      scratch.run("env --default-signal " + kSweep +
                  "--steps 1e9 --seeds 1-4 --threads 2 --out runs & until [ -e runs/seed-1/log.jsonl "
                  "-a -e runs/seed-2/log.jsonl ]; do sleep 0.02; done; kill -" +
                  signal + " $!; wait $!");
  CHECK(outcome.status == status);
  CHECK(scratch.out("echo runs/*/*.safetensors runs/*/language*") ==
        "runs/seed-1/checkpoint.safetensors runs/seed-2/checkpoint.safetensors runs/*/language*\n");
}

TEST_CASE("a stopped run says so by its status as the first process of a container too") {
  const Scratch scratch;
  const std::string contained = "unshare --map-root-user --pid --fork ";
  if (scratch.run(contained + "true").status != 0) return skip("there are no process namespaces");
  const std::string options = GENERATE("--seeds 1 --out run", "--out run/seed-1");
  scratch.fails(contained + "sh -c '(until [ -e run/seed-1/log.jsonl ]; do sleep 0.02; done; kill 1) & exec " + kSweep +
                    "--steps 1e9 " + options + "'",
                143, "stopped and saved");
}

TEST_CASE("a list of seeds is checked") {
  const Scratch scratch;
  for (const char* list : {"''", "3-1", "1-", "-1", "1-2-3", "1,,2", "a", "0-18446744073709551615"})
    scratch.fails(std::string("ecgame-train --out runs --seeds=") + list, 2, "--seeds");
  scratch.fails("ecgame-train --seeds 1-2", 2, "needs --out");
  scratch.fails("ecgame-train --seeds 1-2 --out runs --seed 3", 2, "has no effect");
  scratch.fails(kSweep + "--steps 0 --out one >/dev/null; ecgame-train --seeds 1 --out one", 1, "a single run");
}

TEST_CASE("the job array takes every line of a sweep with every seed") {
  const Scratch scratch;
  scratch.write("sweep", "\xEF\xBB\xBF# mine\r\necho a  # short\r\n\r\necho 'b  c'");
  CHECK(scratch.out("for i in 1 2 3; do SLURM_ARRAY_TASK_ID=$i data/sweeps/train.sbatch sweep '$x'; done") ==
        "a --seeds 1 --threads 1 $x\nb  c --seeds 1 --threads 1 $x\na --seeds 2 --threads 1 $x\n");
}

TEST_CASE("the papers' sweeps run under GNU parallel and are gathered") {
  const Scratch scratch;
  if (scratch.run("command -v parallel").status != 0) return skip("there is no GNU parallel");
  // The runs that start from others come after them.
  for (const std::string choice : {"-hv", "-h"}) {
    scratch.out("grep " + choice +
                " sender-from data/sweeps/*.txt | sed 's/--generations [0-9]*//' | HOME=$PWD parallel {} "
                "--seeds 1 --threads 1 --hidden 2 --embedding 2 --batch 8 --steps 1 --generations 1");
  }
  CHECK(scratch.out("ls others/taught/*/seed-1/language.tsv | wc -l") == "2\n");
  CHECK(scratch.out("ls {kato/*,chaabouni}/*/seed-1/language.tsv | wc -l") == "29\n");
  CHECK(scratch.json("msgstats kato/surprisal --permutations 9")["groups"].array().size() == 6);
}

}  // namespace wordlaws
