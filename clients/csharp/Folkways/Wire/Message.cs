#nullable enable
using System;

namespace Folkways.Wire
{
    /// <summary>One line from the server: a reply, news, or a notification that is not known here.</summary>
    internal struct Message
    {
        public bool IsReply;
        public FolkwaysException? Error;
        public News? News;

        /// <summary>Reads the line, and has `awaited`, the oldest unanswered call, read any result.</summary>
        public static Message Read(JsonReader reader, Call? awaited)
        {
            var message = new Message();
            (string? method, long? id, int body) = (null, null, -1);
            reader.Expect('{');
            while (reader.NextField() is { } field)
            {
                if (field is "result" or "params") body = reader.Position;
                if (field == "method") method = reader.Text();
                else if (field == "id") id = reader.IsNull() ? (long?)null : reader.Long();
                else if (field == "error") message.Error = new FolkwaysException(new RpcError(reader));
                else reader.Skip();
            }
            if (method is null)
            {
                // An error has no id if the server could not read the request, as when it is too long.
                bool matches = id is null ? message.Error != null : id == awaited?.Id;
                if (awaited is null || !matches) throw reader.Fault("a reply to the oldest call");
                message.IsReply = true;
            }
            if (message.Error != null || (method != null && method != "news")) return message;
            if (body < 0) throw reader.Fault("a result");
            reader.Position = body;
            if (method is null) message.Error = ReadResult(reader, awaited!);
            else message.News = new News(reader);
            return message;
        }

        static FolkwaysException? ReadResult(JsonReader reader, Call call)
        {
            try
            {
                call.Read(reader);
                return null;
            }
            catch (Exception error) when (error is FormatException or ArgumentException)
            {
                return new FolkwaysException(
                    ErrorCode.Internal,
                    $"the result of `{call.Method}` cannot be read, so the server may be of another release: {error.Message}");
            }
        }
    }
}
