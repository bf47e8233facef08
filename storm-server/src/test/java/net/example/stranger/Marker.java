package net.example.stranger;

import java.io.Serializable;

/** Classes that are on the classpath but belong to no topology. Each only notes that its code has run. */
public final class Marker {
    private Marker() {}

    /** Notes its initialization. */
    public static final class AsStrategy {
        static {
            Marks.RUN.add(AsStrategy.class);
        }
    }

    /** Notes its initialization. */
    public static final class AsPlugin {
        static {
            Marks.RUN.add(AsPlugin.class);
        }
    }

    /** Notes its deserialization. */
    public static final class AsTicket implements Serializable {
        private static final long serialVersionUID = 1L;

        private Object readResolve() {
            Marks.RUN.add(AsTicket.class);
            return this;
        }
    }

    /** Notes that it was made by the constructor that Kryo calls. */
    public static final class AsState {
        private int value;

        public AsState() {
            Marks.RUN.add(AsState.class);
        }

        public AsState(int value) {
            this.value = value;
        }
    }
}
