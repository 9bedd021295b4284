#include "tests/fuzz/parsers/parsers.h"

#include "core/engine/compile.h"
#include "core/formats/import_model.h"
#include "core/formats/model_formats.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/value_parser.h"
#include "core/system/logs/log_judge.h"
#include "core/system/logs/log_reports.h"

#include <algorithm>

namespace pathfront::testing {
namespace {

void require(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(promise);
    }
}

bool readsAlike(const SyntaxTree::Entry& a, const SyntaxTree::Entry& b) {
    return a.offset == b.offset && a.line == b.line && a.inLayout == b.inLayout && a->kind == b->kind &&
           a->text == b->text && a->problems == b->problems;
}

SyntaxTree editedAsIfAfresh(const SyntaxTree& syntax, const TextEdit& edit) {
    SyntaxTree edited = syntax.edited(edit);
    require(std::ranges::equal(edited.entries(), SyntaxTree(edited.text()).entries(), readsAlike),
            "an edit reads as the same text does afresh");
    return edited;
}

/// Cuts a piece out and puts it back. The text chooses the piece, so that an input always does the same.
void cutAndRestore(const SyntaxTree& syntax) {
    constexpr std::size_t kLongestCut = 40;
    const std::string& text = syntax.text();
    const std::size_t hash = qHash(QByteArrayView(text));
    const auto begin = static_cast<std::uint32_t>(hash % (text.size() + 1));
    const std::string piece = text.substr(begin, (hash >> 16U) % kLongestCut);
    const SyntaxTree cut = editedAsIfAfresh(syntax, {{begin, begin + static_cast<std::uint32_t>(piece.size())}, ""});
    require(editedAsIfAfresh(cut, {{begin, begin}, piece}).text() == text, "undoing an edit restores the text");
}

bool feedModel(const ModelFormat& format, const std::string& bytes) {
    const ReadModel model = importModel(bytes, "input", &format);
    if (format.isNative()) {
        cutAndRestore(model.syntax);
    }
    return compile(model.syntax).machine != nullptr;
}

void feedTests(const std::string& bytes) {
    const std::string saved = printTests(parseTests(bytes));
    try {
        require(printTests(parseTests(saved)) == saved, "a tests file that is saved again stays the same");
    } catch (const InputError& error) {
        throw std::logic_error(std::string("a saved tests file does not open: ") + error.what());
    }
}

void feedValues(const std::string& bytes) {
    try {
        parseValue(bytes);
    } catch (const InputError&) {
        parseCalls(bytes);
    }
}

bool feedLog(const std::string& bytes) {
    static const MachineRef kShop = compile(SyntaxTree(R"(efsm 1
enum Size { small, big }
record Item { size: Size, price: real }
var cart: token
input open(who: string)
input add(id: token, items: list<Item, 2>)
input pay(id: token) requires cart != none
output opened(id: token)
output total(count: int, isOwn: bool)
output fine
output closed
state Idle initial
state Open
state Paid final
o: Idle -> Open on open / emit opened(new cart)
a: Open on add / unordered { emit total(len(items), id == cart); emit fine }
p: Open -> Paid on pay [id == cart] / either { emit fine } or { }
c: Open -> Idle after 5s / cart = none; emit closed
)"))
                                        .machine;
    const LogOptions options{.tolerance = static_cast<std::int64_t>(bytes.size() % 2), .openCases = 3};
    const LogResult whole = judgeLog(kShop, bytes, options);
    constexpr std::size_t kPiece = 7;
    LogJudge judge(kShop, options);
    for (std::size_t at = 0; judge.take(std::string_view(bytes).substr(std::min(at, bytes.size()), kPiece));
         at += kPiece) {
    }
    require(printLogReport(whole, kShop->model()) == printLogReport(judge.result(), kShop->model()),
            "a log that comes in pieces has the same result");
    require(!whole.badLine || (whole.badLine->line > 0 && !whole.badLine->cause.empty()),
            "a bad line has its number and cause");
    return !whole.badLine;
}

} // namespace

bool feedParser(std::string_view parser, const std::string& bytes) {
    try {
        if (parser == "tests") {
            feedTests(bytes);
            return true;
        }
        if (parser == "values") {
            feedValues(bytes);
            return true;
        }
        if (parser == "log") {
            return feedLog(bytes);
        }
        const ModelFormat* format = formatNamed(parser);
        require(format != nullptr, "the parser is tests, values, log or a model format");
        return feedModel(*format, bytes);
    } catch (const InputError& error) {
        require(*error.what() != '\0', "a refusal gives its cause");
        return false;
    }
}

} // namespace pathfront::testing
