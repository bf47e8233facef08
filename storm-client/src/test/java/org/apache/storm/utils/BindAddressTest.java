package org.apache.storm.utils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;
import org.junit.jupiter.api.Test;

class BindAddressTest {
    @Test
    void unsetItIsEveryInterfaceAsInStockStorm() {
        assertThat(BindAddress.of(Map.of(), 6700)).isEqualTo(new InetSocketAddress(6700));
    }

    @Test
    void anAddressOfAnotherHostIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> BindAddress.of(Map.of(BindAddress.KEY, "203.0.113.7"), 6700))
                .withMessage("storm.bind.address must be an address or a name of this host, but is \"203.0.113.7\".");
    }

    @Test
    void aWorkerNeverTakesNimbussAddress() {
        Map<String, Object> topology = new HashMap<>(Map.of(BindAddress.KEY, "127.0.0.2"));
        BindAddress.useNodeSetting(Map.of(BindAddress.KEY, "127.0.0.3"), topology);
        assertThat(topology).containsEntry(BindAddress.KEY, "127.0.0.3");
        BindAddress.useNodeSetting(Map.of(), topology);
        assertThat(topology).isEmpty();
    }

    @Test
    void aNodeAdvertisesItsOneAddressUnlessItIsNamed() {
        assertThat(advertised(Map.of(BindAddress.KEY, "127.0.0.2"))).isEqualTo("127.0.0.2");
        assertThat(advertised(Map.of(BindAddress.KEY, "0.0.0.0"))).isNull();
        assertThat(advertised(Map.of(BindAddress.KEY, "127.0.0.2", Config.STORM_LOCAL_HOSTNAME, "node")))
                .isEqualTo("node");
    }

    private static Object advertised(Map<String, Object> settings) {
        Map<String, Object> conf = new HashMap<>(settings);
        BindAddress.advertise(conf);
        return conf.get(Config.STORM_LOCAL_HOSTNAME);
    }
}
