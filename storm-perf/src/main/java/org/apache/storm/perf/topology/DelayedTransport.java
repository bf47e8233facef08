package org.apache.storm.perf.topology;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.storm.messaging.IConnection;
import org.apache.storm.messaging.netty.Context;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.shade.io.netty.bootstrap.Bootstrap;
import org.apache.storm.shade.io.netty.bootstrap.ServerBootstrap;
import org.apache.storm.shade.io.netty.channel.Channel;
import org.apache.storm.shade.io.netty.channel.ChannelFuture;
import org.apache.storm.shade.io.netty.channel.ChannelHandlerContext;
import org.apache.storm.shade.io.netty.channel.ChannelInboundHandlerAdapter;
import org.apache.storm.shade.io.netty.channel.ChannelInitializer;
import org.apache.storm.shade.io.netty.channel.ChannelOption;
import org.apache.storm.shade.io.netty.channel.EventLoopGroup;
import org.apache.storm.shade.io.netty.channel.nio.NioEventLoopGroup;
import org.apache.storm.shade.io.netty.channel.socket.nio.NioServerSocketChannel;
import org.apache.storm.shade.io.netty.channel.socket.nio.NioSocketChannel;
import org.apache.storm.shade.io.netty.util.concurrent.DefaultThreadFactory;
import org.apache.storm.utils.ObjectReader;

/** Storm's Netty transport, with each connection led through a relay that delays both directions. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes its channel, and that closes the other.
public final class DelayedTransport extends Context {
    static final String MILLIS = "perf.wire.millis";

    /** A relay accepts at once, so Storm would take a peer that is still starting for connected. */
    private static final int RETRY_MILLIS = 100;

    @SuppressWarnings("deprecation") // The Netty of older Storm versions lacks its successor.
    private final EventLoopGroup loop = new NioEventLoopGroup(1, new DefaultThreadFactory("wire-delay", true));

    private int millis;

    @Override
    public void prepare(Map<String, Object> conf, StormMetricRegistry metrics) {
        super.prepare(conf, metrics);
        millis = ObjectReader.getInt(conf.get(MILLIS));
    }

    @Override
    public IConnection connect(String topologyId, String host, int port, AtomicBoolean[] backPressure) {
        InetSocketAddress relay = (InetSocketAddress) new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.AUTO_READ, false)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel near) {
                        join(near, host, port);
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0)
                .syncUninterruptibly()
                .channel()
                .localAddress();
        return super.connect(topologyId, relay.getAddress().getHostAddress(), relay.getPort(), backPressure);
    }

    private void join(Channel near, String host, int port) {
        ChannelFuture far = new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(new Forwarder(near))
                .connect(host, port);
        far.addListener(connected -> {
            if (connected.isSuccess()) {
                near.pipeline().addLast(new Forwarder(far.channel()));
                near.config().setAutoRead(true);
            } else if (near.isOpen()) {
                loop.schedule(() -> join(near, host, port), RETRY_MILLIS, TimeUnit.MILLISECONDS);
            }
        });
    }

    private final class Forwarder extends ChannelInboundHandlerAdapter {
        private final Channel to;

        Forwarder(Channel to) {
            this.to = to;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object bytes) {
            loop.schedule(() -> to.writeAndFlush(bytes), millis, TimeUnit.MILLISECONDS);
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            to.close();
        }
    }
}
