#include "core/model/syntax/syntax_tree.h"

#include "tests/support/model_maker.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <set>

namespace pathfront::testing {
namespace {

TextEdit randomEdit(const std::string& text, Random& random) {
    static const std::vector<std::string> kPieces = {
        "",  "",  "\n",   "\r\n",    "\r",         "{", "}",  "(",  ")", "[", "\"",          "// ",         " ",
        "x", "é", "\xC3", "\nelse ", "\nlayout\n", "@", "1.", "->", ";", ":", "\nstate Q\n", "\xEF\xBB\xBF"};
    const auto begin = static_cast<std::uint32_t>(random.between(0, std::ssize(text)));
    const auto size = static_cast<std::uint32_t>(
        random.between(0, std::min<std::int64_t>(random.chance(0.1) ? 200 : 3, std::ssize(text) - begin)));
    return {{begin, begin + size}, kPieces[random.below(static_cast<int>(kPieces.size()))]};
}

ElementId idOf(const SyntaxTree& tree, std::string_view name) {
    return std::ranges::find_if(tree.entries(), [&](const auto& entry) { return entry->name.text == name; })->id;
}

} // namespace

class SyntaxTreeTest : public QObject {
    Q_OBJECT
private Q_SLOTS:

    void editsGiveWhatAFreshParseGivesAndLoseNoByte() {
        checkProperty(150, [](std::uint64_t seed) {
            Random random(seed);
            SyntaxTree tree(makeModel(seed, {.data = seed % 2 == 0}));
            for (int edits = 0; edits < 25; ++edits) {
                tree = tree.edited(randomEdit(tree.text(), random));
                const SyntaxTree fresh(tree.text());
                RC_ASSERT(tree.entries().size() == fresh.entries().size());
                std::string joined;
                std::set<ElementId> ids;
                for (std::size_t i = 0; i < fresh.entries().size(); ++i) {
                    const auto& a = tree.entries()[i];
                    const auto& b = fresh.entries()[i];
                    RC_ASSERT(a.offset == joined.size() && a.line == b.line && a.inLayout == b.inLayout);
                    RC_ASSERT(a->text == b->text && a->kind == b->kind && a->problems == b->problems);
                    RC_ASSERT(ids.insert(a.id).second);
                    joined += a->text;
                }
                RC_ASSERT(joined == tree.text());
            }
        });
    }

    void anEditKeepsIdsAndLeavesDistantDeclarationsAlone() {
        const SyntaxTree before("state First initial\nstate Second\nstate Third\nt1: First -> Second\n");
        const auto at = static_cast<std::uint32_t>(before.text().find("Third"));
        const SyntaxTree renamed = before.edited({{at, at + 5}, "Last"});
        QCOMPARE(idOf(renamed, "Last"), idOf(before, "Third"));
        QCOMPARE(renamed.entries().front().declaration, before.entries().front().declaration);
        QCOMPARE(renamed.entries().back().declaration, before.entries().back().declaration);

        const SyntaxTree inserted = before.edited({{0, 0}, "state New\n"});
        QCOMPARE(idOf(inserted, "First"), idOf(before, "First"));
        QVERIFY(before.find(idOf(inserted, "New")) == nullptr);
    }

    void aMissingBracketSpoilsOnlyItsOwnDeclaration() {
        const SyntaxTree tree("t1: A -> B on go [x > (1\n// about t2\nt2: B -> A / {\n x = 1\nstate C\n");
        QCOMPARE(tree.entries().size(), 4U);
        QVERIFY(tree.entries()[0]->broken && tree.entries()[2]->broken && !tree.entries()[3]->broken);
        QCOMPARE(tree.entries()[0]->input.text, "go");
    }

    void positionsCountCharactersAndAnyLineEnd() {
        const SyntaxTree tree("\xEF\xBB\xBFstate É x\r\n\rstate B\n");
        QCOMPARE(tree.positionOf(tree.text().find('x')), (Position{1, 9}));
        QCOMPARE(tree.positionOf(tree.text().find('B')), (Position{3, 7}));
    }

    void readsTheLayout() {
        const SyntaxTree tree(
            "layout\nstate \"A b\" at (1, -2.5)\ntransition t via (1, 2) (3, 4) label (5, 6)\nwhat\n");
        QCOMPARE(tree.entries()[1]->points, (std::vector<Point>{{1, -2.5}}));
        QCOMPARE(tree.entries()[2]->points.size(), 2U);
        QCOMPARE(tree.entries()[2]->labelAt, (Point{5, 6}));
        QCOMPARE(tree.entries()[3]->problems.at(0).severity, Severity::Warning);
    }
};

PATHFRONT_SUITE(SyntaxTreeTest)

} // namespace pathfront::testing

#include "syntax_tree_test.moc"
