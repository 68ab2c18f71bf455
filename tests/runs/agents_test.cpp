// Populations, generations, and what users do with trained agents.
#include "io/safetensors.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

const std::string kTrainSmall =
    "ecgame-train --space attributes:2,4 --alphabet 6 --max-length 3 --hidden 24 --layer-norm --batch 64 "
    "--learning-rate 1e-2 ";

std::vector<float> tensor_of(const Scratch& scratch, const std::string& run, const std::string& name) {
  const TensorFile file = TensorFile::read(scratch.path(run + "/checkpoint.safetensors"));
  return file.get<float>(name, file.shape(name));
}

Json last_entry(const Scratch& scratch, const std::string& run) {
  return scratch.json("tail -n 1 " + run + "/log.jsonl");
}

}  // namespace

TEST_CASE("the further games are the same on any thread count and however they are broken off", "[threads]") {
  const Scratch scratch;
  const std::string options =
      kTrainSmall + "--batch 300 " +
      GENERATE("--senders 2 --receivers 3 --reset-every 4",
               "--estimator gumbel --temperature-decay 0.9 --task discrimination --test-fraction 0.25 --dropout 0.1",
               "--fixed-length --estimator straight-through --learn-temperature --task discrimination --candidates "
               "batch --test-fraction 0");
  scratch.out(options + " --steps 11 --threads 1 --out whole");
  scratch.out(options +
              " --steps 5 --threads 3 --out parts && ecgame-train --resume --out parts --steps 11 --threads 2");
  CHECK((scratch.read("whole/checkpoint.safetensors") == scratch.read("parts/checkpoint.safetensors")));
}

TEST_CASE("generations survive being killed, and each learns from the last") {
  const Scratch scratch;
  const std::string options = kTrainSmall +
                              "--fixed-length --estimator gumbel --generations 2 --steps 1200 --imitation-steps 300 "
                              "--listening-steps 200 --report-every 100 --dump-every 100 ";
  scratch.out(options + "--out whole");
  scratch.run(
      options +
      "--out parts --checkpoint-every 0 & until [ -f parts/language-700.tsv ]; do sleep 0.01; done; kill -9 $!; wait");
  scratch.out("ecgame-train --resume --out parts");
  CHECK((scratch.read("whole/checkpoint.safetensors") == scratch.read("parts/checkpoint.safetensors")));
  CHECK(scratch.json("msgstats whole/language-900.tsv --against whole/language-600.tsv --split train")["similarity"]
            .real() > 0.9);
  CHECK(scratch.out("cut -f 4 whole/language-900.tsv") == scratch.out("cut -f 4 whole/language-1100.tsv"));
  CHECK(tensor_of(scratch, "whole", "teacher_1.sender.start") != tensor_of(scratch, "whole", "sender.start"));
  scratch.fails("ecgame-train --resume --out whole --steps 2400", 2, "length of its generations");
}

TEST_CASE("a population's members differ, all learn, and are reported together") {
  const Scratch scratch;
  scratch.out(kTrainSmall + "--senders 2 --receivers 2 --estimator gumbel --fixed-length --steps 1500 --out run");
  CHECK(tensor_of(scratch, "run", "sender_2.sender.start") != tensor_of(scratch, "run", "sender.start"));
  CHECK(last_entry(scratch, "run")["train_accuracy"].real() > 0.8);
  CHECK(last_entry(scratch, "run")["sender_similarity"].real() > 0.5);
  scratch.out(kTrainSmall + "--reset-every 10 --steps 11 --out reset");
  const TensorFile file = TensorFile::read(scratch.path("reset/checkpoint.safetensors"));
  CHECK(file.get<std::int64_t>("wordlaws.updates", {2}) == std::vector<std::int64_t>{11, 1});
}

TEST_CASE("a population too large to play in full reports nearly the mean over its pairs") {
  const Scratch scratch;
  const std::string train =
      "ecgame-train --task discrimination --space attributes:4,10 --candidates 4 --estimator gumbel "
      "--fixed-length --max-length 2 --hidden 16 --batch 32 --learning-rate 1e-2 --steps 300 --report-every 300 ";
  scratch.out(train + "--out pair");
  // Every member is a copy of one of that pair, so all pairs are equally good.
  scratch.out(
      "ecgame-train --sender-from pair --receiver-from pair --senders 3 --receivers 3 --steps 1 "
      "--learning-rate 1e-12 --out copies");
  const Json pair = last_entry(scratch, "pair"), copies = last_entry(scratch, "copies");
  CHECK(pair["train_accuracy"].real() > 0.4);
  CHECK(copies["train_accuracy"].real() == near(pair["train_accuracy"].real(), 0.015));
  CHECK(copies["sender_similarity"].real() == near(1, 1e-3));
}

TEST_CASE("a large space is evaluated as if the receiver heard every meaning's message") {
  const Scratch scratch;
  scratch.out(
      "ecgame-train --space zipf:1500 --alphabet 8 --max-length 3 --hidden 16 --layer-norm --batch 64 "
      "--learning-rate 1e-2 --steps 200 --report-every 200 --out run");
  const std::string guesses = scratch.out("cut -f 5 run/language.tsv");
  CHECK(scratch.out("ecgame-play run --messages run/language.tsv | cut -f 5") == guesses);
  CHECK(scratch.out("awk '$6 == 1' run/language.tsv") == scratch.out("awk '$1 == $5' run/language.tsv"));
  CHECK(scratch.out("awk '$6 == 1' run/language.tsv | head -n 1 | wc -l") == "1\n");
}

TEST_CASE("a run stops once it has learnt, and another starts from its frozen sender") {
  const Scratch scratch;
  scratch.out(kTrainSmall +
              "--fixed-length --estimator gumbel --steps 1e5 --report-every 50 --stop-at 0.9 --out first");
  const Json last = last_entry(scratch, "first");
  CHECK(last["train_accuracy"].real() >= 0.9);
  CHECK(last["step"].count() < 5000);
  CHECK(scratch.out("ecgame-train --resume --out first") == scratch.read("first/language.tsv"));
  CHECK(last_entry(scratch, "first")["step"].count() == last["step"].count());

  scratch.out(
      "ecgame-train --sender-from first --freeze sender --receiver gru --receiver-hidden 9 --seed 5 --steps 400 --out "
      "second");
  CHECK(scratch.out("cut -f 1-4 second/language.tsv") == scratch.out("cut -f 1-4 first/language.tsv"));
  CHECK(last_entry(scratch, "second")["train_accuracy"].real() > 0.7);
  CHECK(scratch.out("ecgame-play first --receiver second") == scratch.read("second/language.tsv"));
  scratch.out(
      kTrainSmall +
      "--steps 9 --seeds 3-4 --out many && ecgame-train --sender-from many --freeze sender --seeds 3-4 --out taught");
  CHECK(scratch.out("cut -f 1-4 taught/*/language.tsv") == scratch.out("cut -f 1-4 many/*/language.tsv"));
  scratch.fails("ecgame-train --sender-from first --hidden 25", 1, "of the size that these settings need");

  // This is as another program would save it, with a checksum that no longer holds.
  std::string edited = scratch.read("first/checkpoint.safetensors");
  edited[edited.find("checksum") + 12] ^= 1;
  scratch.write("edited.safetensors", edited);
  CHECK(scratch.out("ecgame-train --config first/settings.conf --steps 0 --sender-from edited.safetensors "
                    "--receiver-from edited.safetensors") == scratch.read("first/language.tsv"));
}

TEST_CASE("trained agents take new meanings and any messages") {
  const Scratch scratch;
  scratch.write("seen.tsv", "meaning\nred,round\nred,flat\nblue,round\n");
  scratch.write("new.tsv", "meaning\nblue,flat\nred,flat\n");
  scratch.out(kTrainSmall + "--space file:seen.tsv --steps 200 --out run");
  CHECK(scratch.out("ecgame-play run") == scratch.read("run/language.tsv"));
  CHECK(scratch.out("ecgame-play run --messages run/language.tsv") == scratch.read("run/language.tsv"));
  CHECK(scratch.out("ecgame-play run --meanings new.tsv | cut -f 1,2") ==
        "meaning\tsplit\nblue,flat\ttest\nred,flat\ttrain\n");
  CHECK(scratch.out("ecgame-play run --meanings new.tsv | tail -n 1 | cut -f 4,5") ==
        scratch.out("grep red,flat run/language.tsv | head -n 1 | cut -f 4,5"));
  CHECK(scratch.out("msgdump run | ecgame-play run --messages - | cut -f 4,5") ==
        scratch.out("cut -f 4,5 run/language.tsv"));
  scratch.fails("echo 1 2 3 4 | ecgame-play run --messages -", 1, "cannot hear");
  scratch.fails("printf 'meaning\\ngreen,flat\\n' | ecgame-play run --meanings -", 1, "no value 'green'");
}

TEST_CASE("vectors are the same from any saved table, and a run knows if they change") {
  const Scratch scratch;
  scratch.out(R"(for i in {1..30}; do echo "$((i % 7)).5,-$((i % 5)),0.$i"; done >plain.csv
      (echo ,0,1,2; nl -v 0 -w 1 -s , plain.csv) >pandas.csv; (echo x,y,z; cat plain.csv) | tr , '\t' >named.tsv)");
  const std::string train = kTrainSmall + "--task discrimination --candidates 3 --steps 5 --space vectors:";
  const std::string language = scratch.out(train + "plain.csv --out run");
  CHECK(lines_of(language).size() == 31);
  CHECK(lines_of(language)[1].starts_with("1.5,-1,0.1\t"));
  for (const char* file : {"pandas.csv", "named.tsv"}) CHECK(scratch.out(train + file) == language);
  CHECK(scratch.out("ecgame-play run") == language);
  scratch.fails("sed -i s/0.30/0.31/ plain.csv; ecgame-play run", 1, "not the vectors");
}

TEST_CASE("parts that cannot go together are a usage error that says why") {
  const Scratch scratch;
  for (const auto& [options, reason] : std::vector<std::pair<std::string, std::string>>{
           {"--estimator gumbel --objective vae", "whole symbols"},
           {"--estimator gumbel --impatient", "no one end"},
           {"--estimator gumbel --entropy 1", "no effect"},
           {"--temperature 2", "no effect"},
           {"--candidates 5", "no effect"},
           {"--fixed-length --length-penalty 1", "no effect"},
           {"--fixed-length --objective joint --prior monkey", "over lengths"},
           {"--space vectors:none", "discrimination"},
           {"--task discrimination", "no distractors"},
           {"--generations 3 --steps 1000", "multiple"},
           {"--freeze receiver --reset-every 5", "frozen"}})
    scratch.fails(kTrainSmall + options, 2, reason);
}

TEST_CASE("segments keep their messages' bounds, and random ones are their control") {
  const Scratch scratch;
  scratch.out(
      R"(for a in 1 4 7; do for b in 1 4 7; do printf "$a,$b\t$a $((a+1)) $((a+2)) $b $((b+1)) $((b+2))\n"; done; done >l.tsv)");
  const std::string segments = "msgdump l.tsv --table --unit segment ";
  CHECK(scratch.out(segments + "| sed -n 3p | cut -f 4") == "<1-2-3>,<4-5-6>\n");
  CHECK(scratch.json(segments + "| msgstats --distance hamming")["topsim"].real() == near(1, 1e-9));
  const Json control = scratch.json(segments + "--random-bounds | msgstats --distance hamming");
  CHECK(control["mean_length"].real() == 2);
  CHECK(control["topsim"].real() < 0.9);
  scratch.write("other.tsv", "1,1\t1 2 3\n4,4\t4 5 6 4 5 6\n0,0\t1 1\n");
  CHECK(scratch.json("msgstats l.tsv --against other.tsv")["similarity"].real() == 0.75);
}

}  // namespace wordlaws
