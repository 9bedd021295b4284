#pragma once

#include "core/generate/paths/path.h"
#include "ui/document/document.h"
#include "ui/panels/path/arrow_walk.h"

namespace pathfront::inline panels {

/// The path that the user is putting together. It is kept by id, so it follows renaming, and a part that an edit has
/// broken off comes back when that edit is undone.
class PathDraft : public QObject {
    Q_OBJECT

public:
    PathDraft(const Document& document, QObject* parent);

    /// Null while the model has errors.
    const MachineRef& machine() const { return machine_; }

    /// As far as it joins up in machine().
    const TransitionPath& path() const { return path_; }

    std::vector<ElementId> ids() const { return {ids_.begin(), ids_.begin() + std::ssize(path_)}; }

    /// Where it ends. These two need a machine.
    ArrowWalk end() const;
    QString endText() const;

    /// What the last change did beyond the obvious, or why it was refused.
    const QString& remark() const { return remark_; }

    /// Adds the fewest transitions that lead there too.
    void append(ElementId transition);
    void set(const TransitionPath& path, const QString& remark = {});
    /// Takes names as `data --path` does.
    void read(const QString& names);
    void takeBack();

Q_SIGNALS:
    void changed();
    void refused();

private:
    void resolve();
    void refuse(const QString& reason);

    const Document& document_;
    MachineRef machine_;
    std::vector<ElementId> ids_;
    TransitionPath path_;
    QString remark_;
};

} // namespace pathfront::inline panels
