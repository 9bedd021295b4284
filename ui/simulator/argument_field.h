#pragma once

#include "core/model/type.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace pathfront {

/// Where a user gives one parameter its value: a list if there are few to choose from, and otherwise typed.
class ArgumentField : public QWidget {
    Q_OBJECT

public:
    ArgumentField(const Field& parameter, const Value& shown);

    /// Not yet checked against the parameter. Throws InputError if what is typed is no value at all.
    Value value() const;

Q_SIGNALS:
    void changed();
    void entered();

private:
    Value::List choices_;
    bool isText_;
    QComboBox* list_ = nullptr;
    QLineEdit* line_ = nullptr;
};

} // namespace pathfront
