#include "ui/document/document.h"

#include "core/edit/layout_edits.h"
#include "core/model/input_error.h"

#include <QFileInfo>
#include <QScopedValueRollback>

#include <ranges>

namespace pathfront::inline document {

/// Keeps only the edits that lead to the other side of itself, so the stack grows with what changed, not with the file.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, const QString& description, const Draft& draft, int series)
        : QUndoCommand(description), document_(document), fresh_(draft.shared()), edits_(draft.inverses()),
          series_(series) {}

    int id() const override { return series_ > 0 ? series_ : -1; }

    bool mergeWith(const QUndoCommand* other) override {
        std::ranges::copy(static_cast<const Command*>(other)->edits_, std::back_inserter(edits_));
        return true;
    }

    void undo() override { reverse(); }

    void redo() override {
        if (fresh_) {
            document_.setSyntax(std::exchange(fresh_, nullptr));
        } else {
            reverse();
        }
    }

private:
    void reverse() {
        Draft draft(document_.syntax());
        for (const Draft::Batch& batch : std::views::reverse(edits_)) {
            draft.apply(batch);
        }
        edits_ = draft.inverses();
        document_.setSyntax(draft.shared());
    }

    Document& document_;
    std::shared_ptr<const SyntaxTree> fresh_;
    std::vector<Draft::Batch> edits_;
    int series_;
};

void Document::replace(LoadedModel model) {
    Q_ASSERT(model.syntax && model.compileResult && !updating_);
    MachineRef machine = model.compileResult->machine;
    model_ = {std::move(model), std::move(machine)};
    undoStack_.clear();
    announce(Replaced);
}

void Document::setPath(const QString& path) {
    model_.path = path;
    announce(PathChanged);
}

QString Document::fileName() const {
    return path().isEmpty() ? tr("Untitled") : QFileInfo(path()).fileName();
}

QString Document::title() const {
    return compileResult().model && !compileResult().model->title.empty()
               ? QString::fromStdString(compileResult().model->title)
               : fileName();
}

QString Document::edit(const QString& description, const std::function<void(Draft&)>& change, int series) {
    Q_ASSERT(isOpen());
    Draft draft(syntax());
    try {
        change(draft);
    } catch (const InputError& error) {
        return QString::fromUtf8(error.what());
    } catch (const std::bad_alloc&) {
        return failureMessage();
    }
    if (draft.tree().text() != syntax()->text()) {
        update([&] { undoStack_.push(new Command(*this, description, draft, series)); });
    }
    return {};
}

void Document::redo(int steps) {
    update([&] { undoStack_.setIndex(undoStack_.index() + steps); });
}

void Document::update(const std::function<void()>& change) {
    Q_ASSERT_X(!updating_, "Document", "changed from a signal of its undo stack");
    const ModelSnapshot before = model_;
    {
        const QScopedValueRollback updating(updating_, true);
        change();
    }
    const auto flag = [](bool holds, unsigned what) { return holds ? what : 0; };
    announce(flag(syntax() != before.syntax, Edited) | flag(machine() != before.machine, MachineChanged) |
             flag(isCompiled() && model_.compileResult != before.compileResult, Compiled));
}

void Document::announce(unsigned what) {
    if (what != 0) {
        Q_EMIT invalidated(what);
        unannounced_.emplace_back(model_, what);
    }
    if (announcing_) {
        return;
    }
    const QScopedValueRollback announcing(announcing_, true);
    while (!unannounced_.empty()) {
        const auto next = std::move(unannounced_.front());
        unannounced_.pop_front();
        Q_EMIT changed(next.first, next.second);
    }
}

void Document::setSyntax(std::shared_ptr<const SyntaxTree> syntax) {
    Q_ASSERT_X(updating_, "Document", "its undo stack was moved from outside");
    // Checking this much text takes about as long as a frame.
    constexpr std::size_t kCompiledAtOnce = 200'000;
    if (behaviourText(*syntax) != behaviourText(*model_.syntax)) {
        model_.machine.reset();
    }
    model_.syntax = std::move(syntax);
    model_.isCompiled = false;
    if (behaviourText(*model_.syntax).size() <= kCompiledAtOnce) {
        attempt([this] {
            adopt(std::make_shared<CompileResult>(pathfront::compileAndCheck(*model_.syntax)));
        }); // the edit stands anyway
    } else {
        compileInBackground();
    }
}

void Document::adopt(std::shared_ptr<const CompileResult> compileResult) {
    model_.compileResult = std::move(compileResult);
    model_.isCompiled = true;
    if (!model_.machine) {
        model_.machine = model_.compileResult->machine;
    }
}

// One at a time: edits that come meanwhile are checked together afterwards.
void Document::compileInBackground() {
    if (compiling_.isRunning()) {
        return;
    }
    compiling_.start(
        [text = model_.syntax] { return std::make_shared<const CompileResult>(pathfront::compileAndCheck(*text)); },
        [this, text = model_.syntax](std::shared_ptr<const CompileResult> compileResult) {
            if (isCompiled()) {
                return;
            }
            if (text != model_.syntax) {
                compileInBackground();
                return;
            }
            update([&] { adopt(std::move(compileResult)); });
        });
}

} // namespace pathfront::inline document
