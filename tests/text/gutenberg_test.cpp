#include "support/harness.h"

namespace wordlaws {
namespace {

std::string header_stating(std::string_view encoding) {
  return fmt::format(
      "The Project Gutenberg EBook of A Tale, by Nobody\n\nTitle: A Tale\n\nCharacter set encoding: {}\n\n"
      "*** START OF THIS PROJECT GUTENBERG EBOOK A TALE ***\n\n\nProduced by Some Volunteers and\ntheir Friends\n\n\n",
      encoding);
}

const std::string kHeader = header_stating("ISO-8859-1");
const std::string kFooter =
    "\n\nEnd of the Project Gutenberg EBook of A Tale, by Nobody\n\n*** END OF THIS PROJECT GUTENBERG EBOOK A TALE "
    "***\n\n"
    "*** START: FULL LICENSE ***\n\nTerms and conditions.\n\nProject Gutenberg-tm is a mark.\n\nMore terms.\n"
    "subscribe to our email newsletter to hear about new eBooks.\n";

std::string words_of_file(const std::string& bytes, std::string_view options = "") {
  const Scratch scratch;
  scratch.write("book", bytes);
  return scratch.out(fmt::format("tokenize {} book | paste -sd ' '", options));
}

}  // namespace

TEST_CASE("Gutenberg boilerplate is dropped whichever parts there are") {
  CHECK(words_of_file(kHeader + "The tale." + kFooter) == "the tale\n");
  CHECK(words_of_file(kHeader + "The tale.") == "the tale\n");
  CHECK(words_of_file("The tale." + kFooter) == "the tale\n");
  CHECK(words_of_file("The tale.", "--format gutenberg") == "the tale\n");
  CHECK(words_of_file("*** START OF THE PROJECT GUTENBERG EBOOK A VERY\r\nLONG TITLE ***\r\nThe tale.\r\n"
                      "*** END OF THE PROJECT GUTENBERG EBOOK A VERY\r\nLONG TITLE ***\r\n") == "the tale\n");
  CHECK(words_of_file("Copyright laws are changing.\n\n**Project Gutenberg Etexts**\n\nThe small print.\n"
                      "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n\nThe tale.\n\n"
                      "End of Project Gutenberg's Etext of A Tale\n") == "the tale\n");
  CHECK(words_of_file(kHeader + "The tale." + kFooter, "--format text").starts_with("the project gutenberg ebook"));
}

TEST_CASE("text around and between Gutenberg books is kept") {
  CHECK(words_of_file("Before.\n" + kHeader + "One." + kFooter + kHeader + "Two." + kFooter + "After.") ==
        "before one two after\n");
  CHECK(words_of_file(kHeader + "Gutenberg printed.\nProduced by hand." + kFooter) ==
        "gutenberg printed produced by hand\n");
  CHECK(words_of_file("On Gutenberg.\nProject Gutenberg.\nEnd." + kHeader + "One." + kFooter +
                      "Project Gutenberg again.") ==
        "on gutenberg project gutenberg end one project gutenberg again\n");
  CHECK(words_of_file("***\u00A0START\u00A0OF\u00A0THE\u00A0PROJECT\u00A0GUTENBERG\u00A0EBOOK\u00A0***\nOne.") ==
        "one\n");
  CHECK(words_of_file("I like Project Gutenberg.") == "i like project gutenberg\n");
}

TEST_CASE("a Gutenberg book may have its small print last or a note on its other versions") {
  const std::string title = "The Project Gutenberg Etext of Pluie\n\n";
  CHECK(
      words_of_file(title +
                    "Character set encoding: ISO-8859-1\n\nThe \"legal small print\" and other information about this\n"
                    "book may now be found at the end.\n\n\xC9t\xE9.\n\n" +
                    title + "*END THE SMALL PRINT! FOR ETEXTS*END*\n") == "été\n");
  CHECK(words_of_file(kHeader + "Note: Project Gutenberg also has an HTML version\n  of this.\n\nRain." + kFooter) ==
        "rain\n");
}

TEST_CASE("Gutenberg boilerplate is found wherever the reader's windows fall") {
  const std::string book = kHeader + "Two." + kFooter;
  for (std::size_t blanks = (1 << 18) - book.size() - 50; blanks < (1 << 18) + 50; blanks += 37) {
    REQUIRE(words_of_file("One." + std::string(blanks, '\n') + book + std::string(100'000, '\n') + "Three.") ==
            "one two three\n");
  }
}

TEST_CASE("a Gutenberg book is read in its stated encoding only if it is not UTF-8") {
  CHECK(words_of_file(kHeader + "\xC9t\xE9 c\x9Cur" + kFooter) == "été cœur\n");
  CHECK(words_of_file(kHeader + "Été" + kFooter) == "été\n");
  CHECK(words_of_file(kHeader + "\xE9t\xE9" + kFooter + kHeader + "déjà" + kFooter + header_stating("KOI8-R") +
                      "\xC4\xC1" + kFooter) == "été déjà да\n");
  CHECK(words_of_file(kHeader + "\xE4\xE0" + kFooter, "--encoding cp1251") == "да\n");
  const Scratch scratch;
  scratch.write("book", header_stating("ASCII") + "\n\xE9t\xE9");
  scratch.fails("tokenize book", 1, "book:15: bytes that are not valid");
}

}  // namespace wordlaws
