#pragma once

#include "core/model/syntax/syntax_tree.h"
#include "ui/diagram/painting/label.h"

#include <unordered_map>
#include <unordered_set>

namespace pathfront::inline diagram {

/// Reads transitions' labels, with what the rest of the file says about their inputs. The tree must outlive it.
class LabelReader {
public:
    explicit LabelReader(const SyntaxTree& tree);

    LabelText read(const Declaration& transition) const;

private:
    std::unordered_map<std::string_view, const Declaration*> inputs_;
    std::unordered_set<std::string_view> variables_;
};

/// Adds the statements of an `entry` or `exit` line.
void addStateAction(StateActions& actions, const Declaration& action);

} // namespace pathfront::inline diagram
