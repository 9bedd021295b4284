#pragma once

#include "core/system/logs/case_judge.h"

#include <list>
#include <unordered_map>

namespace pathfront::inline system {

/// The cases that are being followed, by name, with the one whose last line is oldest at the end.
class CaseTable {
public:
    struct Row {
        std::string name;
        LogCase logCase;
        std::int64_t line = 0; ///< its last
        bool hasEnded = false;
    };

    /// Null if there is none. It becomes the latest.
    Row* use(std::string_view name);

    Row& add(std::string name, LogCase logCase);

    /// The latest has ended. Those that have are in a queue of their own, so that they can be let go first.
    void endLatest();

    std::list<Row>& running() { return running_; }

    std::list<Row>& ended() { return ended_; }

    void remove(const Row& row);
    void clear();

private:
    std::list<Row> running_;
    std::list<Row> ended_;
    std::unordered_map<std::string_view, std::list<Row>::iterator> byName_;
};

} // namespace pathfront::inline system
