#pragma once

#include "ui/editor/forms/form.h"

#include <QCoreApplication>

class QCheckBox;

namespace pathfront::inline editor {

/// Gives an empty form the fields that its declaration needs, each with words that explain it.
class FormBuilder {
    Q_DECLARE_TR_FUNCTIONS(FormBuilder)

public:
    explicit FormBuilder(Form& form) : form_(form) {}

    void build();

private:
    void machine();
    void state();
    void value();
    void function();
    void procedure();
    void invariant();
    void goal();
    void transition();

    void addName();
    void addTags();
    void addType(const QString& name, const QString& placeholder);
    /// `lead` gives the declaration's text before the field, for completion.
    void addCode(const QString& name, const QString& help, const QString& placeholder, int lines, Part part,
                 const std::function<std::string(const Declaration&)>& lead);
    /// A box that is ticked while `holds`, and whose clicks make an edit.
    QCheckBox* addTick(const QString& name, const QString& text, const QString& help,
                       const std::function<bool(const Declaration&)>& holds,
                       const std::function<void(Draft&, ElementId, bool)>& set);
    void addStateAction(const QString& name, const QString& help, ActionMoment moment);
    void addEnds();
    void addHistory();
    void addChartTicks();
    void addInput();
    void addTime();
    void addGuard();
    void addOffers();
    void addPriority();

    Form& form_;
};

} // namespace pathfront::inline editor
