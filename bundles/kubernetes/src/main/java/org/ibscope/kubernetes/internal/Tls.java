package org.ibscope.kubernetes.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.ibscope.util.InputException;

/** Makes a TLS context of PEM texts. */
final class Tls {
    private static final Pattern KEY = Pattern.compile("-----BEGIN (RSA |EC )?PRIVATE KEY-----([\\w+/=\\s]+)-----END");
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----");
    private static final int SEQUENCE = 0x30, OCTET_STRING = 4;

    private Tls() {}

    static SSLContext context(String authorities, Credentials user) {
        try {
            KeyStore trusted = emptyStore();
            for (Certificate each : certificates(authorities, "certificate authority")) {
                trusted.setCertificateEntry("ca" + trusted.size(), each);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(authorities.isEmpty() ? null : trusted);
            KeyStore own = emptyStore();
            if (!user.certificate().isEmpty()) {
                Certificate[] chain = certificates(user.certificate(), "client certificate");
                own.setKeyEntry("client", key(user.key(), chain[0].getPublicKey()), new char[0], chain);
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(own, new char[0]);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new InputException("the client key for Kubernetes is damaged, or is not the certificate's", e);
        }
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }

    private static Certificate[] certificates(String pem, String what) {
        // The kubelet's file, for one, holds the key too.
        String blocks =
                CERTIFICATE.matcher(pem).results().map(MatchResult::group).collect(Collectors.joining("\n"));
        try {
            return CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream((blocks.isEmpty() ? pem : blocks).getBytes(UTF_8)))
                    .toArray(Certificate[]::new);
        } catch (CertificateException e) {
            throw new InputException("the " + what + " for Kubernetes is not a certificate in PEM form", e);
        }
    }

    private static PrivateKey key(String pem, PublicKey its) throws GeneralSecurityException {
        Matcher block = KEY.matcher(pem);
        if (!block.find()) {
            throw new InputException("the client key for Kubernetes is not a PEM key without a password");
        }
        byte[] der = Base64.getMimeDecoder().decode(block.group(2));
        if (block.group(1) != null) {
            // kubeadm and k3s write bare keys. Java reads only PKCS #8: a version, the algorithm, and the bare key.
            der = der(SEQUENCE, new byte[] {2, 1, 0}, algorithm(its), der(OCTET_STRING, der));
        }
        return KeyFactory.getInstance(its.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(der));
    }

    /** The first element of a public key's encoding, which is always shorter than 128 bytes. */
    private static byte[] algorithm(PublicKey key) {
        byte[] der = key.getEncoded();
        int start = 2 + (der[1] < 0 ? der[1] & 0x7f : 0);
        return Arrays.copyOfRange(der, start, start + 2 + der[start + 1]);
    }

    private static byte[] der(int tag, byte[]... parts) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(body::writeBytes);
        int size = body.size();
        byte[] length = size < 0x80
                ? new byte[] {(byte) size}
                : size < 0x100
                        ? new byte[] {(byte) 0x81, (byte) size}
                        : new byte[] {(byte) 0x82, (byte) (size >> 8), (byte) size};
        return ByteBuffer.allocate(1 + length.length + size)
                .put((byte) tag)
                .put(length)
                .put(body.toByteArray())
                .array();
    }
}
