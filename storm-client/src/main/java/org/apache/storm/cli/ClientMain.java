package org.apache.storm.cli;

import java.io.PrintWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Runs a user's main class, and turns what Storm refuses into a message and an exit status. */
public final class ClientMain {
    private ClientMain() {}

    /** The first argument is the class; the rest are its own. */
    public static void main(String[] args) throws IllegalAccessException {
        PrintWriter err = new PrintWriter(System.err, true, Charset.defaultCharset());
        try {
            invoke(args[0], Arrays.copyOfRange(args, 1, args.length));
        } catch (ClassNotFoundException | NoSuchMethodException e) {
            err.println("storm: the jar has no class " + args[0] + " with a main method. Give its full name.");
            System.exit(1);
        } catch (InvocationTargetException e) {
            System.exit(Failures.report(e, err));
        }
    }

    static void invoke(String mainClass, String[] arguments)
            throws ClassNotFoundException, NoSuchMethodException, IllegalAccessException, InvocationTargetException {
        Method main = Class.forName(mainClass).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) arguments);
    }
}
