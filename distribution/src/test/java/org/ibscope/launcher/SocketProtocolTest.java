package org.ibscope.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SocketProtocolTest {
    @TempDir
    Path folder;

    private SocketChannel client;
    private SocketProtocol service;

    @BeforeEach
    void connect() throws IOException {
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            client = SocketChannel.open(
                    server.bind(UnixDomainSocketAddress.of(folder.resolve("s"))).getLocalAddress());
            service = new SocketProtocol(server.accept());
        }
    }

    @AfterEach
    void close() throws IOException {
        service.close();
        client.close();
    }

    @Test
    void aFrameIsAsTheManualHasIt() throws IOException {
        service.send(SocketProtocol.OUT, 258, "ok");
        ByteBuffer bytes = ByteBuffer.allocate(11);
        client.read(bytes);
        assertThat(HexFormat.of().formatHex(bytes.array())).isEqualTo("4f" + "00000102" + "00000002" + "6f6b");
        client.write(bytes.flip());
        SocketProtocol.Frame frame = service.receive();
        assertThat(List.<Object>of(frame.kind(), frame.number(), frame.text()))
                .containsExactly(SocketProtocol.OUT, 258, "ok");
        assertThat(service.peerIsSameUser()).isTrue();
    }

    @Test
    void anotherProtocolIsRefusedAtOnce() throws IOException {
        client.write(ByteBuffer.wrap("GET / HTTP/1.1\r\n".getBytes(UTF_8)));
        assertThatThrownBy(service::receive).hasMessage("it speaks another protocol");
    }
}
