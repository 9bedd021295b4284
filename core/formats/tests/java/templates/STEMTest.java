// Written by Pathfront. The next export replaces this file; your part is in STEMAdapter.java.
// @heading@

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.*;
import org.junit.jupiter.api.Order; // by name, in case your system has an Order too

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
// @order@
class STEMTest extends PathfrontValues {
    private final STEMDriver system = new STEMDriver();
    // @tests@
}
