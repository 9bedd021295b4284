#pragma once

#include "core/model/syntax/syntax_tree.h"

namespace pathfront::inline edit {

/// A model being changed by one gesture. Every change is a text edit, so what it does not touch keeps its bytes.
/// The functions that work on a draft throw InputError to refuse; the draft is then to be thrown away.
class Draft {
public:
    /// Edits that do not overlap, in rising order, all measured in the text before any of them.
    using Batch = std::vector<TextEdit>;

    explicit Draft(std::shared_ptr<const SyntaxTree> tree) : tree_(std::move(tree)) {}

    const SyntaxTree& tree() const { return *tree_; }

    const std::shared_ptr<const SyntaxTree>& shared() const { return tree_; }

    /// Good until the next change. Throws InputError if the element is gone.
    const SyntaxTree::Entry& entry(ElementId id) const;

    /// In any order.
    void apply(Batch edits);

    void apply(TextEdit edit) { apply(Batch{std::move(edit)}); }

    /// Applied last first, these give back the text that the draft began with. Empty if nothing has changed.
    const std::vector<Batch>& inverses() const { return inverses_; }

private:
    std::shared_ptr<const SyntaxTree> tree_;
    std::vector<Batch> inverses_;
};

/// One edit that does what several do. There must be at least one.
TextEdit joinedEdit(std::string_view text, Draft::Batch edits);
/// The smallest edit that turns one text into the other.
TextEdit editBetween(std::string_view before, std::string_view after);

/// The line ending that new lines of this text should have.
std::string_view lineEndOf(std::string_view text);

} // namespace pathfront::inline edit
