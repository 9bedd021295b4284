#pragma once

#include "core/generate/test_case.h"

#include <QObject>

#include <functional>
#include <set>

namespace pathfront {

/// The tests that the user has picked, from any number of targets and searches.
class Suite : public QObject {
    Q_OBJECT

public:
    struct Pick {
        TestCase test;
        TestSuite search; ///< the options and seed that found it
    };

    const std::vector<Pick>& picks() const { return picks_; }

    bool contains(std::string_view id) const;

    /// Does nothing if the test is there already. A name that is taken gets a number.
    void add(TestCase test, TestSuite search);
    void remove(const std::set<std::string>& ids);
    /// Starts afresh with the tests of a file.
    void replace(TestSuite file, const QString& path, bool modified);

    /// What a tests file for these picks holds.
    TestSuite contents() const;
    void markSaved(const QString& path);

    /// Where it was last saved; empty if nowhere.
    const QString& path() const { return path_; }

    bool isModified() const { return modified_; }

Q_SIGNALS:
    void aboutToChange();
    void changed();
    void saved();

private:
    void edit(const std::function<void()>& change);

    std::vector<Pick> picks_;
    QString path_;
    bool modified_ = false;
};

} // namespace pathfront
