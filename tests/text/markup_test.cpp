// HTML, XML, EPUB, subtitles and tagged corpora.
#include "io/markup.h"

#include "support/tokens.h"

namespace wordlaws {
namespace {

const std::string kDeclaration = "<?xml version=\"1.0\"?>\n";
const std::string kPage =
    "<!DOCTYPE html><title>no</title><script>if (a<b) write('</p>no')</script><meta charset=utf-8>"
    "<header>One</header><p title='a>b'>It&rsquo;s <i>c</i>af&eacute;<!-- no -->s<br>two<p>th<span class=\"pagenum\">5"
    "</span>ree &lpar;x&rpar; 1 < 2 <![if no]><ruby>字<rt>no</ruby></html>don&#146;t";

struct Events : MarkupHandler {
  void open(const MarkupElement& element) override { all += fmt::format("<{}>", element.name()); }
  void close() override { all += "</>"; }
  void text(std::string_view characters) override { all += characters; }
  std::string all;
};

}  // namespace

TEST_CASE("markup gives its text alone") {
  const auto [bytes, options, tokens] = GENERATE(table<std::string, std::string, std::string>({
      {kPage, "", "one it's cafés two three x 1 2 字 don't"},
      {"<html><meta content='text/html; charset=iso-8859-1'>" + std::string(70'000, ' ') + "caf\xE9</html>", "",
       "café"},
      {"<doc id=\"1\" title=\"T\">\nAT&T is <3\n</doc>\n<doc id=\"2\">\nb\n</doc>\n", "", "at t is 3 b"},
      {"<html><p>The Project Gutenberg eBook of Rain</p><div>*** START OF THE PROJECT GUTENBERG EBOOK RAIN ***</div>"
       "<p>Rain fell.</p><div>*** END OF THE PROJECT GUTENBERG EBOOK RAIN ***</div></html>",
       "", "rain fell"},
      {kDeclaration + "<TEI><teiHeader>no</teiHeader><text><head>A</head><p>d<hi>og</hi>s<w>do</w><w>n't</w> ex<lb "
                      "break='no'/>tra <choice><sic>teh</sic><corr>the</corr></choice></p></text></TEI>",
       "", "a dogs do n't extra teh"},
      {"<cesDoc version=\"4\"><cesHeader>no</cesHeader><seg>a</seg><seg>b</seg></cesDoc>", "", "a b"},
      {"<r><i><n>1</n><content>a</content></i><n>2</n></r>", "", "a"},
      {"<r><title>a</title><content>b</content></r>", "--text-field title", "a"},
      {"<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE a SYSTEM 'a.dtd' [<!ENTITY e '<b>f&#233;e</b>'>]>"
       "<a>caf\xE9 &e; &eacute;t&eacute; <![CDATA[x<y]]></a>",
       "", "café fée été x y"},
      {"1\r\n00:00:01,000 --> 00:00:03,500\r\n{\\an8}<i>Good</i> day.\r\n42\r\n\r\n2\r\n00:00:04,000 --> "
       "00:00:06,000\r\nIn.",
       "", "good day 42 in"},
      {"WEBVTT\nKind: no\n\nNOTE no\nno\n\nname\n00:01.000 --> 00:03.500 line:80%\n<v Ann>A &amp; b\n", "", "a b"},
      {"WEBVTT\n\n00:01.000 --> 00:02.000\n \na<00:01.500><c> b</c>\n\n00:02.000 --> 00:03.000\na b\nc<00:02.500><c> "
       "d</c>\n",
       "", "a b c d"},
      {"<text id=\"a\">\n<s>\nDogs\tNNS\tdog\nNew York\tNP\tx\nR&amp;D\tNN\tx\n.\tSENT\t.\n</s>\n</text>\n", "",
       "dogs new▁york r&d"},
      {"-DOCSTART- -X- O\n\nEU NNP B-ORG\nrejects VBZ O\nit PRP O\n. . O\n", "", "eu rejects it"},
      {"The/at dog/nn ate/vbd 1\\/2/cd ./.\n", "--keep-punctuation", "the dog ate 1/2 ."},
      {"The_DT dog_NN\nbarked_VBD ._.\n", "", "the dog barked"},
  }));
  INFO(bytes.substr(0, 300));
  CHECK(tokens_of_file("a", bytes, options) == tokens);
}

TEST_CASE("HTML is parsed alike wherever it is cut") {
  Events whole;
  make_html_parser("a", whole)->feed(kPage, true);
  for (const std::size_t size : {1, 2, 7, 40}) {
    Events cut;
    const auto parser = make_html_parser("a", cut);
    for (std::size_t at = 0; at < kPage.size(); at += size)
      parser->feed(kPage.substr(at, size), at + size >= kPage.size());
    CHECK(cut.all == whole.all);
  }
}

TEST_CASE("markup that is broken or without bounds is refused") {
  std::string laughs = "<!DOCTYPE a [<!ENTITY e0 'ha'>", deep, repeated;
  for (int i = 1; i < 30; ++i) laughs += fmt::format("<!ENTITY e{0} '&e{1};&e{1};&e{1};&e{1};'>", i, i - 1);
  for (int i = 0; i < 20'000; ++i) {
    deep += "<a>";
    repeated += "&e;";
  }
  const Scratch scratch;
  const std::vector<std::pair<std::string, std::string>> files{
      {kDeclaration + laughs + "]><a>&e29;</a>", "ntit"},
      {kDeclaration + "<!DOCTYPE a [<!ENTITY e '" + std::string(20'000, ' ') + "'>]><a>" + repeated + "</a>", "expand"},
      {kDeclaration + "<!DOCTYPE a [<!ENTITY e SYSTEM 'other'>]><a>&e;</a>", "not defined within the file"},
      {kDeclaration + deep, "nested"},
      {kDeclaration + "<a>\n<b>cut", "a:3: the XML ends within an element"},
      {kDeclaration + "<a>x</a>\n" + kDeclaration + "<a>y</a>", "name them apart"},
      {kDeclaration + "<a>\ncaf\xE9</a>", "a:3: bytes that are not valid UTF-8"},
      {"<html><p>a</p><!-- cut", "never closed"},
      {"1\n00:00:01,000 --> 00:00:03,500\nA\n\n2\n", "truncated"}};
  scratch.write("other", "words");
  for (const auto& [bytes, phrase] : files) {
    scratch.write("a", bytes);
    scratch.fails("wordlaws a", 1, phrase);
  }
  CHECK(tokens_of_file("a", "<html>" + deep + "<div>x") == "x");
}

TEST_CASE("an EPUB gives its pages in the order of its spine") {
  const Scratch scratch;
  scratch.out("mkdir META-INF book && printf application/epub+zip >mimetype");
  scratch.write("META-INF/container.xml", "<container><rootfile full-path='book/content.opf'/></container>");
  scratch.write("book/content.opf",
                "<package><item id='a' href='a%20b.xhtml' media-type='application/xhtml+xml'/>"
                "<item id='z' href='../z.xhtml' media-type='application/xhtml+xml'/>"
                "<itemref idref='z'/><itemref idref='a'/></package>");
  scratch.write("book/a b.xhtml", kDeclaration + "<html><head><title/></head><body>second&nbsp;page</body></html>");
  scratch.write("z.xhtml", "<html><title>no</title>First");
  const std::string pack = "rm -f e && cmake -E tar cf e --format=zip mimetype META-INF book z.xhtml && ";
  CHECK(scratch.out(pack + "cat e | tokenize") == "first\nsecond\npage\n");
  scratch.fails("head -c 400 e | tokenize", 1, "truncated");
  scratch.fails("truncate -s 200M z.xhtml && " + pack + "tokenize e", 1, "unpacks to far more");
}

}  // namespace wordlaws
