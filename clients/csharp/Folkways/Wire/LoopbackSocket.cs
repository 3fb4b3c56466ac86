#nullable enable
using System;
using System.IO;
using System.Net;
using System.Net.Sockets;

namespace Folkways.Wire
{
    /// <summary>A server that something else started, with `--port`.</summary>
    internal sealed class LoopbackSocket : ITransport
    {
        readonly int port;
        volatile Socket? socket;

        public LoopbackSocket(int port) => this.port = port;

        public string Log => "";

        public (Stream Input, Stream Output) Open()
        {
            try
            {
                socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
                socket.Connect(IPAddress.Loopback, port);
                var stream = new NetworkStream(socket);
                return (stream, stream);
            }
            catch (Exception error)
            {
                Close(0);
                throw new IOException(
                    $"could not connect to port {port}; is `folkways serve --port {port}` running? {error.Message}",
                    error);
            }
        }

        public void EndOutput() => socket?.Shutdown(SocketShutdown.Send);

        public string WhyEnded() => $"the server on port {port} closed the connection";

        public void Close(int waitMs) => socket?.Dispose();
    }
}
