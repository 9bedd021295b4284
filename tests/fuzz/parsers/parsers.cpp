#include "tests/fuzz/parsers/parsers.h"

#include "core/engine/compile.h"
#include "core/formats/import_model.h"
#include "core/formats/model_formats.h"
#include "core/io/tests_file.h"
#include "core/model/input_error.h"
#include "core/model/value_parser.h"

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
        const ModelFormat* format = formatNamed(parser);
        require(format != nullptr, "the parser is tests, values or a model format");
        return feedModel(*format, bytes);
    } catch (const InputError& error) {
        require(*error.what() != '\0', "a refusal gives its cause");
        return false;
    }
}

} // namespace pathfront::testing
