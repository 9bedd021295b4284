#include "ui/panels/path/path_draft.h"

#include "core/model/input_error.h"
#include "ui/document/transition_text.h"

namespace pathfront::inline panels {
namespace {

/// A declaration has one transition for each of its sources.
std::optional<int> transitionFrom(const Model& model, ElementId id, const ArrowWalk& walk) {
    for (int t = 0; t < model.declaredTransitions(); ++t) {
        if (model.transitions[t].id == id && walk.allows(t)) {
            return t;
        }
    }
    return std::nullopt;
}

} // namespace

PathDraft::PathDraft(const Document& document, QObject* parent)
    : QObject(parent), document_(document), machine_(document.machine()) {
    document.listen(Document::MachineChanged, this, &PathDraft::resolve);
    document.listen(Document::Replaced, this, [this] {
        ids_.clear();
        resolve();
    });
}

ArrowWalk PathDraft::end() const {
    ArrowWalk walk(machine_->model());
    for (const int transition : path_) {
        walk.take(transition);
    }
    return walk;
}

QString PathDraft::endText() const {
    QStringList names;
    for (const int state : end().innermostStates()) {
        names << QString::fromStdString(machine_->model().written().states[state].name);
    }
    return names.join(QStringLiteral(" + "));
}

void PathDraft::resolve() {
    machine_ = document_.machine();
    path_.clear();
    for (auto walk = machine_ ? std::optional(end()) : std::nullopt; walk && path_.size() < ids_.size();) {
        const std::optional<int> next = transitionFrom(machine_->model(), ids_[path_.size()], *walk);
        if (!next) {
            break;
        }
        path_.push_back(*next);
        walk->take(*next);
    }
    remark_ = path_.size() < ids_.size()
                  ? tr("An edit has broken the path at place %1. Undo it to get the rest back.").arg(path_.size() + 1)
                  : QString();
    Q_EMIT changed();
}

void PathDraft::append(ElementId transition) {
    if (!machine_) {
        return;
    }
    const Model& model = machine_->model().written();
    const auto wanted = std::ranges::find(model.transitions, transition, &Transition::id);
    if (wanted == model.transitions.end()) {
        return;
    }
    const QString name = QString::fromStdString(wanted->declaredName());
    ArrowWalk walk = end();
    const std::optional<TransitionPath> way = walk.wayThrough(transition);
    if (!way) {
        refuse(tr("%1 leaves %2, and no way leads there from %3.")
                   .arg(name, QString::fromStdString(model.states[wanted->source].name), endText()));
        return;
    }
    TransitionPath longer = path_;
    longer.insert(longer.end(), way->begin(), way->end());
    const auto approach = std::span(*way).first(way->size() - 1);
    for (const int taken : *way) {
        walk.take(taken);
    }
    const TransitionPath forced = walk.takeForced();
    longer.insert(longer.end(), forced.begin(), forced.end());
    QStringList remarks;
    if (!approach.empty()) {
        remarks
            << tr("Reached %1 by the shortest way: %2.").arg(name, QString::fromStdString(printPath(model, approach)));
    }
    if (!forced.empty()) {
        remarks << tr("Added what must fire next: %1.").arg(QString::fromStdString(printPath(model, forced)));
    }
    set(longer, remarks.join(u' '));
}

void PathDraft::set(const TransitionPath& path, const QString& remark) {
    path_ = path;
    ids_.clear();
    for (const int transition : path_) {
        ids_.push_back(machine_->model().transitions[transition].id);
    }
    remark_ = remark;
    Q_EMIT changed();
}

void PathDraft::read(const QString& names) {
    try {
        set(names.trimmed().isEmpty() ? TransitionPath() : parsePath(machine_->model(), names.toStdString()));
    } catch (const InputError& error) {
        refuse(tr("That is not a path: %1").arg(QString::fromUtf8(error.what())));
    }
}

void PathDraft::takeBack() {
    if (!path_.empty()) {
        set({path_.begin(), path_.end() - 1});
    }
}

void PathDraft::refuse(const QString& reason) {
    remark_ = reason;
    Q_EMIT refused();
}

} // namespace pathfront::inline panels
