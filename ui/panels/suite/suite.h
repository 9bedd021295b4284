#pragma once

#include "core/generate/test_case.h"

#include <QUndoStack>

#include <set>
#include <variant>

namespace pathfront::inline panels {

/// The user's tests, picked or generated, in the user's order. Each change is one step of its own undo stack.
class Suite : public QObject {
    Q_OBJECT

public:
    struct Pick {
        TestCase test;
        TestSuite search; ///< the options and seed that found it
    };

    Suite();
    ~Suite() override;

    const std::vector<Pick>& picks() const { return picks_; }

    /// The goals, faults and invariants that came with a file, or with the last generated tests.
    const TestSuite& findings() const { return findings_; }

    /// Null if no test has this id.
    const TestCase* find(std::string_view id) const;

    bool contains(std::string_view id) const { return find(id) != nullptr; }

    /// Does nothing if the test is there already. A name that is taken gets a number.
    void add(TestCase test, TestSuite search);
    /// The same for all the tests of a search. Returns how many were new.
    int addAll(TestSuite search);
    /// Puts the tests of a search in the place of all but the `kept` ones.
    void replaceTests(TestSuite search, const std::set<std::string>& kept);
    void remove(const std::set<std::string>& ids);
    /// Puts each test in the place of the one with its id.
    void update(const QString& description, std::vector<TestCase> tests);
    /// Gathers some tests in front of a row, or at the end.
    void move(const std::set<std::string>& ids, std::size_t before);
    /// Starts afresh with the tests of a file, and nothing to undo.
    void replace(TestSuite file, const QString& path, bool modified);

    /// Has a name or a note that is still being typed taken in.
    void commitTyping() { Q_EMIT committingTyping(); }

    /// What a tests file for these tests holds.
    TestSuite contents() const;
    void markSaved(const QString& path);

    /// Where it was last saved; empty if nowhere.
    const QString& path() const { return path_; }

    bool isModified() const { return !undoStack_.isClean() && (!picks_.empty() || !path_.isEmpty()); }

    QUndoStack& undoStack() { return undoStack_; }

Q_SIGNALS:
    void aboutToChange();
    void changed();
    void saved();
    void committingTyping();

private:
    class Command;
    /// The next list: each entry is a row of the present one, or a new test.
    using Plan = std::vector<std::variant<std::size_t, Pick>>;

    Plan rowsWhere(const std::set<std::string>& ids, bool among) const;
    /// Those of a search that are not in the plan yet, which has only rows.
    void appendNewTests(Plan& plan, TestSuite search) const;
    TestSuite doubtedFindings() const;

    std::vector<Pick> picks_;
    TestSuite findings_;
    std::vector<ForeignField> foreign_; ///< of the file as a whole
    QString path_;
    QUndoStack undoStack_;
    bool changing_ = false;
};

} // namespace pathfront::inline panels
